"""What Same as last week carries over. Here everybody goes by player id."""

from itertools import combinations


def regulars(cup):
    return [each.player for each in cup.entrants.values() if not each.came_as_substitute]


def earlier(cup):
    """The weeks before it, the last first."""
    return [cup.follows, *earlier(cup.follows)] if cup.follows else []


def last_with(cup, *players):
    """The last of those in which all of them were entered."""
    return next((week for week in earlier(cup) if all(map(week.entry_of, players))), None)


def team_and_fee(cup, player):
    if not (week := last_with(cup, player)):
        return {}
    then = week.entrants[week.entry_of(player)]
    return {"team": then.team, "pays_fee": then.pays_fee or then.came_as_substitute}


def kept_apart(cup):
    """As pairs of its own entries."""
    return {
        frozenset(map(cup.entry_of, pair))
        for pair in combinations((each.player for each in cup.entrants.values()), 2)
        if (week := last_with(cup, *pair)) and frozenset(map(week.entry_of, pair)) in week.apart
    }


def met_last_week(cup, *entries):
    """Whether they had a game together, and whether they so much as had the same table."""
    week = cup.follows
    then = {week.entry_of(cup.entrants[entry].player) for entry in entries}
    played = any(then <= set(game.seats) for each in week.rounds for game in each.games)
    return played, any(then <= table.players for table in week.tables)
