"""Teams: which fields are a match, and the teams' table."""

from collections import Counter

from tests.club_machine.model import standings
from tests.club_machine.model.cups import PRESENT


def tables_of_match(cup, players):
    """As many as the smaller of two teams can fill. None at all if it is no match."""
    sizes = Counter(cup.entrants[entry].team for entry in players)
    if cup.size == 3 or len(sizes) != 2:
        return 0
    smaller, larger = sorted(sizes.values())
    return 0 if "" in sizes or larger > 2 * smaller else smaller // (cup.size // 2)


def has_byes(cup, stage, players):
    """Whether those who sit such a round out have won it."""
    swiss = stage["kind"] == "swiss" and not tables_of_match(cup, players)
    return cup.size == 2 and (swiss or stage["kind"] == "knockout")


def table(cup):
    """Each team's place and score. It has no place until a member has one."""
    own, placed = _scores(cup), standings.places(cup)
    scores, playing = Counter(), set()
    for entry, entrant in cup.entrants.items():
        if entrant.team:
            scores[entrant.team] += own[entry]
            playing |= {entrant.team} if entry in placed else set()
    places = standings.places_by({team: scores[team] for team in playing})
    return {team: (places.get(team), score) for team, score in scores.items()}


def _scores(cup):
    """Before and after each cut, added up. Somebody with no game can still have a penalty."""
    scores, is_match = Counter(), tables_of_match(cup, _everybody(cup))
    for rounds in cup.phases:
        figures = standings.figures(cup, rounds, sit_outs=not is_match)
        scores.update({entry: row["score"] for entry, row in figures.items()})
        for entry in _listed(cup, rounds) - figures.keys():
            scores[entry] -= standings.penalty(cup, rounds, entry)
    return scores


def _listed(cup, rounds):
    if rounds and rounds[0].stage["kind"] == "knockout":
        return rounds[0].seated - rounds[0].byes
    if rounds == cup.phases[0]:
        return _everybody(cup)
    return set().union(*(each.seated for each in rounds))


def _everybody(cup):
    return set(cup.having(PRESENT)).union(*(each.seated for each in cup.rounds))
