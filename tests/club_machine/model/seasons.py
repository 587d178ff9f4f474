"""A season's table. An event goes by its kind and its id."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction

from tests.club_machine.model import standings


@dataclass
class Season:
    id: int
    settings: dict
    weights: dict = field(default_factory=dict)
    left_out: set = field(default_factory=set)

    @property
    def path(self):
        return f"seasons/{self.id}/"

    def holds(self, cup):
        return cup.finished and cup.date <= date.fromisoformat(self.settings["last_day"])


def night_places(night, minimum=1):
    games, won = Counter(), Counter()
    for game in night.games:
        for seat in game.seats:
            games[night.seats[seat]] += 1
            won[night.seats[seat]] += game.payout(seat)
    return standings.places_by({each: won[each] for each in games if games[each] >= minimum})


def events(season, cups, nights, *, public):
    """The players' places in each event that counts."""
    found = {
        ("tournament", cup.id): {
            cup.entrants[entry].player: place for entry, place in standings.places(cup).items()
        }
        for cup in cups
        if season.holds(cup) and not (public and cup.settings["standings_hidden"])
    }
    for night in nights:
        if len(places := night_places(night, season.settings["minimum_games"])) > 1:
            found["session", night.session] = places
    return {event: places for event, places in found.items() if event not in season.left_out}


def table(season, cups, nights, *, public=False):
    """Each player's place and points."""
    results = defaultdict(list)
    for event, places in events(season, cups, nights, public=public).items():
        for player, place in places.items():
            filled = range(place, place + list(places.values()).count(place))
            worth = sum(Fraction(100 * (len(places) + 1 - p), len(places) + 1) for p in filled)
            # A fraction's exact half goes to the even digit.
            points = round(worth / len(filled), 1) * season.weights.get(event, 1)
            results[player].append(round(points, 1))
    best = season.settings["best"]
    totals = {player: sum(sorted(own, reverse=True)[:best]) for player, own in results.items()}
    return {each: (place, totals[each]) for each, place in standings.places_by(totals).items()}
