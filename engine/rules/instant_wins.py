"""The hands that win as they are dealt."""

from engine.cards import TWO, Cards, by_rank, is_red
from engine.rules.rule_set import Rules


def wins_instantly(cards: Cards, rules: Rules, *, first_game: bool = False) -> bool:
    counts, red = [len(held) for held in by_rank(cards)], sum(map(is_red, cards))
    four_twos = counts[TWO] >= 4
    dragon = all(counts[:TWO])
    six_pairs = sum(count // 2 for count in counts) >= 6
    five_pairs_in_a_row = any(min(counts[low : low + 5]) >= 2 for low in range(TWO - 4))
    southern = four_twos or dragon or six_pairs or five_pairs_in_a_row
    return rules.has_instant_wins and (
        (rules.instant_wins == "four_twos" and four_twos)
        or (rules.instant_wins == "southern" and southern)
        or (rules.four_threes == "yes" and first_game and counts[0] >= 4)
        or (rules.one_colour == "yes" and max(red, len(cards) - red) >= 13)
    )
