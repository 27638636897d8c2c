"""What the expert notices about a plan. Its score is a weighted sum of these numbers."""

from collections import defaultdict
from collections.abc import Mapping

from kings_widgets.cards import ACE, QUEEN
from kings_widgets.core.moves import DRAW
from kings_widgets.games.way.coach.chains import Plan
from kings_widgets.games.way.coach.kinds import KIND, KINDS, NOTHING, kinds, rank_of, unseen_counts
from kings_widgets.games.way.notation import SET_ASIDE
from kings_widgets.games.way.view import WayView

Features = dict[str, float]

_USUAL_REDEAL = 4  # Cards at the bottom of the waste that will probably come back.


def score(features: Features, weights: Mapping[str, float]) -> float:
    return sum(weights.get(name, 0.0) * amount for name, amount in features.items())


class Outlook:
    """The card counting that all the plans in one position share."""

    def __init__(self, view: WayView) -> None:
        self.view, self.tops = view, kinds(view.tops)
        self.unseen = unseen_counts(view)
        self.unseen_total = max(sum(self.unseen), 1)
        drawn_share = view.stock_size / self.unseen_total
        # For each kind, how many cards are expected to be drawn, and how many from the redeal.
        self.coming = [count * drawn_share for count in self.unseen]
        self.returning = [0.0] * KINDS
        if not view.redealt:
            aces = len(view.aces) + view.turned_ace / 2 + self.coming[1] + self.coming[17]
            for depth, card in enumerate(view.waste[:8]):
                likelihood = min(max(aces - depth, 0.0), 1.0)
                self.returning[KIND[card]] += likelihood
                self.coming[KIND[card]] += likelihood
        self.draws = sum(self.coming)
        self.lateness = 8 / (8 + self.draws)
        # Above 0 there are more cards to clear than draws to clear them with.
        self.pressure = (sum(view.heights) - self.draws) / (sum(view.heights) + self.draws)

    def features(self, plan: Plan) -> Features:
        found: Features = defaultdict(float)
        self._add_move(found, plan)
        self._add_chain(found, plan)
        self._add_cards_left(found, plan)
        late = {f"{name}, late": amount * self.lateness for name, amount in found.items()}
        return found | late

    def _add_move(self, found: Features, plan: Plan) -> None:
        view = self.view
        if plan.move == SET_ASIDE and not view.redealt:
            found["ace earns a card"] = 1
            found["ace earns a card, under pressure"] = self.pressure
        elif plan.move == DRAW:
            found["draw"] = 1
            found["draw, under pressure"] = self.pressure
        if plan.takes:
            height = view.heights[plan.chain[0]]
            found["first card's height"] = height / 5
            found["first card uncovers nothing"] = height == 1

    def _add_chain(self, found: Features, plan: Plan) -> None:
        view, unseen = self.view, self.unseen
        tallest = max(view.heights)
        for step, column in enumerate(plan.chain):
            kind, height = self.tops[column], view.heights[column]
            outer = rank_of(kind) in (ACE, QUEEN)
            found[f"take at height {height}"] += 1
            found["take below the tallest"] += (tallest - height) / 4
            found["take an ace or queen"] += outer
            found["take a 2 or jack"] += rank_of(kind) in (ACE + 1, QUEEN - 1)
            if not view.redealt and len(view.waste) + step < _USUAL_REDEAL:
                found["ace or queen into the redeal"] += outer
        if plan.chain:
            uncovered = sum(view.heights[column] > 1 for column in plan.chain)
            last = self.tops[plan.chain[-1]]
            fitting = (unseen[last - 1] + unseen[last + 1]) / self.unseen_total
            found["chance that the chain goes on"] = 1 - (1 - fitting) ** uncovered

    def _add_cards_left(self, found: Features, plan: Plan) -> None:
        unseen, coming, heights = self.unseen, self.coming, self.view.heights
        left = [
            (kind, heights[column])
            for column, kind in enumerate(self.tops)
            if kind != NOTHING and column not in plan.chain
        ]
        showing = [0] * KINDS
        for kind, _ in left:
            showing[kind] += 1
        buried_share = 1 - self.view.stock_size / self.unseen_total
        for kind, height in left:
            below, above = kind - 1, kind + 1
            partners = showing[below] + showing[above]
            draws = coming[below] + coming[above]
            chances = draws + partners + buried_share * (unseen[below] + unseen[above])
            wait = 1 / (0.5 + draws + partners / 2)
            found["wait"] += wait
            found["wait, by cards beneath"] += wait * (height - 1) / 4
            found["risk of being stranded"] += 0.5 ** (chances / showing[kind])
            found["twins"] += showing[kind] > 1
            found["has a partner"] += partners > 0
            found["fits a redeal card"] += min(self.returning[below] + self.returning[above], 1)
        wanted = {kind + step for kind, _ in left for step in (-1, 1)}
        found["draws that fit"] = sum(coming[kind] for kind in wanted) / max(self.draws, 1)
        for column in plan.chain:
            # A card that is taken can no longer carry the unseen cards that fit on it.
            kind = self.tops[column]
            for rider in (kind - 1, kind + 1):
                if unseen[rider]:
                    carriers = sum(unseen[k] + showing[k] for k in (rider - 1, rider + 1))
                    found["carrier used up"] += buried_share * unseen[rider] / (1 + carriers)
