"""Hints: the ranked moves, each with a reason that is true of the position."""

from collections.abc import Sequence

from kings_widgets.cards import ACE, QUEEN, Card
from kings_widgets.core.advice import Hint
from kings_widgets.core.moves import DRAW
from kings_widgets.games.way.coach.chains import Plan
from kings_widgets.games.way.coach.kinds import KIND, unseen_counts
from kings_widgets.games.way.coach.ranking import known_level, ranked
from kings_widgets.games.way.notation import REDEAL, SET_ASIDE
from kings_widgets.games.way.view import WayView
from kings_widgets.words import count, listed, symbols

_FEW = 3
_MOST_NAMED = 8


def hints(view: WayView, level: str) -> list[Hint]:
    """Every legal move, best first, with moves that come to the same thing given once."""
    order = ranked(view, level)
    counting = known_level(level) == "expert"
    return [
        Hint(plan.move, _reason(view, plan, order, counting), _nudge(view, plan, order), plan.line)
        for plan in order
    ]


def _nudge(view: WayView, plan: Plan, order: list[Plan]) -> str:
    takes = sum(other.takes for other in order)
    if plan.move == SET_ASIDE:
        return "Think about where the card that you just turned could go."
    if not plan.takes:
        if takes:
            return "You don't have to take a card just because it fits."
        return "Nothing fits. Where can you get another card?"
    if len(plan.chain) > 1:
        return f"You can take {len(plan.chain)} cards in a row."
    return "More than one card fits. Compare them." if takes > 1 else "A card fits on the waste."


def _reason(view: WayView, plan: Plan, order: list[Plan], counting: bool) -> str:
    if plan.move == SET_ASIDE:
        return _for_setting_aside(view, plan)
    if not plan.takes:
        return _for_a_new_card(view, plan, order, counting)
    best, *others = order
    if plan == best:
        rival = next((other for other in others if other.takes), None)
        extra = _edge(view, plan, rival, counting)
    else:
        extra = _drawback(view, plan, best, counting)
    if len(plan.chain) == sum(view.heights):
        extra = "That wins the game!"
    return f"{_gain(view, plan)} {extra}".strip()


def _gain(view: WayView, plan: Plan) -> str:
    first, *rest = plan.cards(view)
    if rest:
        return f"Take the {first.symbol}, and the {_first_few(rest)} can follow."
    if _height(view, plan) == 1:
        return f"The {first.symbol} fits, and clears its column."
    covered = view._covered[plan.chain[0]]
    beneath = f"the {covered[-1].symbol}" if covered else "a hidden card"
    return f"The {first.symbol} fits, and uncovers {beneath}."


def _first_few(cards: Sequence[Card]) -> str:
    if len(cards) <= _MOST_NAMED:
        return symbols(cards)
    return listed([*(card.symbol for card in cards[:_FEW]), f"{len(cards) - _FEW} more"])


def _edge(view: WayView, plan: Plan, rival: Plan | None, counting: bool) -> str:
    """What the best take has over the next best."""
    card = plan.cards(view)[0]
    if rival is None:
        return _scarcity(view, card) if counting else ""
    other = _named(view, rival, beside=plan)
    if len(plan.chain) > len(rival.chain):
        return f"Starting with {other} makes a shorter chain."
    if _height(view, plan) > _height(view, rival):
        return f"Its column is taller than the one with {other}, and tall columns take longest."
    if counting and (returning := _returning_for(view, rival.cards(view)[0], but_not=card)):
        return f"The redeal will bring back the {returning.symbol}, a second chance for {other}."
    if counting and _outs(view, card) < _outs(view, rival.cards(view)[0]):
        return f"It fits on fewer of the unseen cards than {other}, so take it while you can."
    return _scarcity(view, card) if counting else ""


def _drawback(view: WayView, plan: Plan, best: Plan, counting: bool) -> str:
    """What a take lacks beside the best move."""
    card = plan.cards(view)[0]
    if best.move == SET_ASIDE and not view.redealt:
        return "But then this ace earns no card in the redeal."
    if not best.takes:
        return _can_wait(view, card) if counting else ""
    other = _named(view, best, beside=plan)
    if len(plan.chain) < len(best.chain):
        return f"But {other} starts a longer chain, of {len(best.chain)} cards."
    if _height(view, plan) < _height(view, best):
        return f"But {other} is on a taller column."
    if counting and _outs(view, card) > _outs(view, best.cards(view)[0]):
        return f"But {other} fits on fewer of the unseen cards, so it is harder to take later."
    return f"Starting with {other} takes just as many cards." * (len(plan.chain) == len(best.chain))


def _for_setting_aside(view: WayView, plan: Plan) -> str:
    ace, beneath = view.waste[-1], view.waste[:-1]
    if view.redealt:
        earns = "The redeal is used up, so it earns nothing."
    elif len(beneath) > len(view.aces):
        earns = (
            f"The redeal will then bring back one more card, the {beneath[len(view.aces)].symbol}."
        )
    else:
        earns = "The redeal gives one waste card back for each ace set aside."
    then = f" Next you can take the {_first_few(plan.cards(view))}." if plan.chain else ""
    return f"Set the {ace.symbol} aside. {earns}{then}"


def _for_a_new_card(view: WayView, plan: Plan, order: list[Plan], counting: bool) -> str:
    take = next((other for other in order if other.takes), None)
    if plan.move == REDEAL:
        brings = f"The redeal brings back the {symbols(view._returning)}."
        if take is None:
            return f"Nothing fits, and the stock is empty. {brings}"
        return f"{brings} You can still take the {take.cards(view)[0].symbol} before you redeal."
    assert plan.move == DRAW
    if take is None:
        if not view.waste:
            return "The waste is empty, so draw a card to start it."
        which = "top" if any(view._covered) else "face-up"
        return f"No {which} card fits on the {view.waste[-1].symbol}, so draw."
    card = take.cards(view)[0]
    if plan != order[0]:
        return f"Drawing covers the {view.waste[-1].symbol}, while the {card.symbol} fits on it."
    return f"Draw, and save the {card.symbol} for later. {_can_wait(view, card)}".strip()


def _can_wait(view: WayView, card: Card) -> str:
    if returning := _returning_for(view, card):
        return f"The redeal will bring back the {returning.symbol}, which it fits on."
    if _outs(view, card):
        return f"It also fits on {count(_outs(view, card), 'card')} that you can't see yet."
    return ""


def _scarcity(view: WayView, card: Card) -> str:
    outs = _outs(view, card)
    if outs == 0:
        return "It fits on none of the unseen cards, so take it while you can."
    if outs <= _FEW:
        return f"It fits on only {outs} of the unseen cards, so take it while you can."
    if card.rank in (ACE, QUEEN):
        return "Aces and queens fit on only one rank, so they are hard to take."
    return ""


def _named(view: WayView, plan: Plan, beside: Plan) -> str:
    card = plan.cards(view)[0]
    return f"the {'other ' * (card == beside.cards(view)[0])}{card.symbol}"


def _height(view: WayView, plan: Plan) -> int:
    return view.heights[plan.chain[0]]


def _outs(view: WayView, card: Card) -> int:
    """How many cards of the two decks that it fits on are out of sight."""
    unseen = unseen_counts(view)
    return unseen[KIND[card] - 1] + unseen[KIND[card] + 1]


def _returning_for(view: WayView, card: Card, but_not: Card | None = None) -> Card | None:
    """A card that the redeal is sure to bring back, and that this one fits on."""
    settled = view.waste[:-1] if view.turned_ace else view.waste
    for back in () if view.redealt else settled[: len(view.aces)]:
        if abs(KIND[back] - KIND[card]) == 1 and abs(KIND[back] - KIND[but_not]) != 1:
            return back
    return None
