"""What the expert notices about a plan. Its score is a weighted sum of these numbers."""

from collections import defaultdict
from collections.abc import Mapping
from operator import mul

from kings_widgets.cards import ACE, QUEEN
from kings_widgets.core.moves import DRAW
from kings_widgets.games.way.coach.chains import Plan
from kings_widgets.games.way.coach.kinds import KIND, KINDS, kinds, rank_of, unseen_counts
from kings_widgets.games.way.notation import SET_ASIDE
from kings_widgets.games.way.view import WayView

Features = dict[str, float]

_USUAL_REDEAL = 4  # Cards at the bottom of the waste that will probably come back.
_FORESIGHT = 5  # A later chain is counted up to this length.


def score(features: Features, weights: Mapping[str, float]) -> float:
    return sum(weights.get(name, 0.0) * amount for name, amount in features.items())


class Outlook:
    """The card counting that all the plans in one position share."""

    def __init__(self, view: WayView) -> None:
        self.view, self.face_up = view, list(map(kinds, view.face_up))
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
        columns = [
            shown[: len(shown) - plan.chain.count(column)]
            for column, shown in enumerate(self.face_up)
        ]
        self._add_cards_left(found, plan, columns)
        if self.view.rules.face_up > 1:
            self._add_covered_cards(found, columns)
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
        taken = kinds(plan.cards(view))
        for step, (kind, height) in enumerate(zip(taken, plan.heights(view), strict=True)):
            outer = rank_of(kind) in (ACE, QUEEN)
            found[f"take at height {height}"] += 1
            found["take below the tallest"] += (tallest - height) / 4
            found["take an ace or queen"] += outer
            found["take a 2 or jack"] += rank_of(kind) in (ACE + 1, QUEEN - 1)
            if not view.redealt and len(view.waste) + step < _USUAL_REDEAL:
                found["ace or queen into the redeal"] += outer
        if plan.chain:
            uncovered = sum(
                plan.chain.count(column) == len(view.face_up[column]) < view.heights[column]
                for column in set(plan.chain)
            )
            last = taken[-1]
            fitting = (unseen[last - 1] + unseen[last + 1]) / self.unseen_total
            found["chance that the chain goes on"] = 1 - (1 - fitting) ** uncovered

    def _add_cards_left(self, found: Features, plan: Plan, columns: list[list[int]]) -> None:
        """``columns`` has the cards that are face up now, and that the plan leaves."""
        unseen, coming, heights = self.unseen, self.coming, self.view.heights
        left = [
            (shown[-1], heights[column] - plan.chain.count(column))
            for column, shown in enumerate(columns)
            if shown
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
        for kind in kinds(plan.cards(self.view)):
            # A card that is taken can no longer carry the unseen cards that fit on it.
            for rider in (kind - 1, kind + 1):
                if unseen[rider]:
                    carriers = sum(unseen[k] + showing[k] for k in (rider - 1, rider + 1))
                    found["carrier used up"] += buried_share * unseen[rider] / (1 + carriers)

    def _add_covered_cards(self, found: Features, columns: list[list[int]]) -> None:
        in_sight = [0] * KINDS
        for kind in (kind for shown in columns for kind in shown):
            in_sight[kind] += 1
        hidden_share = 1 - self.view.stock_size / self.unseen_total
        for shown in columns:
            for depth, kind in enumerate(reversed(shown)):
                below, above = kind - 1, kind + 1
                draws = self.coming[below] + self.coming[above]
                partners = in_sight[below] + in_sight[above]
                hidden = hidden_share * (self.unseen[below] + self.unseen[above])
                chances = (draws + partners + hidden) / in_sight[kind]
                found["any card's risk of being stranded"] += 0.5**chances
                if depth and abs(shown[-depth] - kind) == 1:
                    found["lies in a run"] += 1
                    continue
                wait = 1 / (0.5 + draws + partners / 4)
                found["covered card's wait"] += wait * (depth > 0)
                found["any card's wait, by cards beneath"] += wait * (len(shown) - depth) / 4
        longest = [0] * KINDS  # The chain that drawing each kind would start.
        for column, shown in enumerate(columns):
            if shown:
                length = _longest_chain(columns, column)
                for kind in (shown[-1] - 1, shown[-1] + 1):
                    longest[kind] = max(longest[kind], length)
        cards = sum(map(mul, longest, self.coming))
        found["cards that the next draw takes"] = cards / max(self.draws, 1)


def _longest_chain(columns: list[list[int]], first: int, most: int = _FORESIGHT) -> int:
    """The most face-up cards that can be taken in a row, starting from this column."""
    top = columns[first].pop()
    fitting = [i for i, shown in enumerate(columns) if shown and abs(shown[-1] - top) == 1]
    rest = max((_longest_chain(columns, i, most - 1) for i in fitting if most > 1), default=0)
    columns[first].append(top)
    return 1 + rest
