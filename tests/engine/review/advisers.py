"""Stand-ins for the model, so that no test of the review rests on its figures."""

from engine.advice.estimates import Estimate
from engine.cards import codes
from engine.review.choices import cards_of


def preferring(monkeypatch, better, to, *, loss=0.8, error=0.1):
    """Sees a difference only where there is a choice between both. Each is its cards, or ""."""

    def advise(_sight, moves):
        named = {move: codes(cards_of(move)) for move in moves}
        differs = {better, to} <= set(named.values())
        costs = {better: 0, to: loss} if differs else {}
        found = [Estimate(move, 1 - costs.get(named[move], 0.05), error) for move in moves]
        return sorted(found, key=lambda estimate: -estimate.points)

    monkeypatch.setattr("engine.review.marks.advise", advise)
