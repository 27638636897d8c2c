"""Fresh "is this legal?" questions on one rule, found in random games."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from dataclasses import replace

from kings_widgets.cards import ACE, CARDS, DECK, KING, QUEEN, Card, Cards
from kings_widgets.coach.baselines import baseline
from kings_widgets.course.lesson import Step
from kings_widgets.course.reader import as_judgment
from kings_widgets.games.corner import rules as corner_rules
from kings_widgets.games.corner.notation import PLACE_WORDS, PLACES, SIDES
from kings_widgets.games.corner.position import KingsCorner
from kings_widgets.games.corner.text import landing_words
from kings_widgets.games.corner.view import CornerView
from kings_widgets.games.moves import Move
from kings_widgets.games.protocol import Position, View
from kings_widgets.games.way import rules as way_rules
from kings_widgets.games.way.notation import COLUMNS
from kings_widgets.games.way.position import KingsWay
from kings_widgets.games.way.view import WayView

_ONE_WORD = {
    "draw": "draw a card",
    "pass": "end your turn",
    "redeal": "redeal",
    "waste>aces": "set the waste's top card aside",
}


def _tempting_corner_moves(view: CornerView, rule: str) -> Iterator[Move]:
    """Moves that break the rule and look nearly right."""
    yield from (m for m in map(Move, ("draw", "pass")) if corner_rules.broken_rule(view, m) == rule)
    leads = {place: pile[0] if pile else None for place, pile in view.piles.items()}
    inner = [card for pile in view.piles.values() for card in pile[1:]]
    cards = {"not-in-hand": DECK, "whole-pile": inner}.get(rule, view.hand)
    movers = [(p, card) for p, card in leads.items() if rule != "draw-first" or p in SIDES]
    for source, card in [*((card, card) for card in cards), *movers]:
        for target in PLACES:
            move, pile = Move(f"{source}>{target}"), view.piles[target]
            if source == target or corner_rules.broken_rule(view, move) != rule:
                continue
            if _looks_right(card, pile, rule) if card else rule == "empty-pile":
                yield move


def _looks_right(card: Card, pile: Cards, rule: str) -> bool:
    if rule in ("kings-only", "gap-from-hand"):
        return True
    if rule == "corner-stays":
        return card.rank == KING and not pile
    if not pile:
        return False
    if rule in ("one-lower", "ace-low"):
        return abs(card.rank - pile[-1].rank) in (0, 1, 2, 12) and card.is_red != pile[-1].is_red
    return rule == "alternate-colors" or not corner_rules.building_rule(card, pile[-1])


def _tempting_way_moves(view: WayView, rule: str) -> Iterator[Move]:
    onto = view.waste[-1] if view.waste else None
    moves = ["draw"] if rule in ("ace-choice", "stock-empty", "game-over") else ["redeal"]
    if rule == "redeal-once" and view.stock_size:
        moves = []
    if onto and onto.rank == ACE:
        moves.append("waste>aces")
    for column, top in zip(COLUMNS, view.tops, strict=True):
        if top and top.rank == ACE:
            moves.append(f"{column}>aces")
        if top and onto and rule == "one-apart":
            is_near = abs(top.rank - onto.rank) <= 2 and top.is_red != onto.is_red
        else:
            is_near = rule != "kings-stay" or (onto is not None and onto.rank == QUEEN)
        moves += [f"{column}>waste"] * is_near
    return (move for move in map(Move, moves) if way_rules.broken_rule(view, move) == rule)


def tempting_moves(view: View, rule: str) -> list[Move]:
    if isinstance(view, CornerView):
        return list(_tempting_corner_moves(view, rule))
    assert isinstance(view, WayView)
    return list(_tempting_way_moves(view, rule))


def _kind(view: View, move: Move) -> tuple[object, ...]:
    """Moves of one kind look alike at a glance."""
    if isinstance(view, CornerView) and move.target:
        is_empty, is_pile = not view.piles[move.target], move.source in PLACES
        # No pile may enter a gap, so one that does is paired with a pile that enters a corner.
        return is_pile, is_empty, is_empty and not is_pile and move.target in SIDES
    return (move.target or move,)


def _start(rule: str, chance: random.Random) -> Position:
    """A deal that is likely to meet the rule."""
    game, rule_id = rule.split("/")
    number = chance.randrange(10**9)
    if game == "corner":
        # With four players the stock runs out soonest.
        return KingsCorner.deal(number, 4 if rule_id in ("stock-empty", "must-play") else 2)
    deal = KingsWay.deal(number)
    if rule_id == "redeal-needs-aces" and chance.random() < 0.7:
        return replace(deal, stock=tuple(card for card in deal.stock if card.rank != ACE))
    return deal


def _careless_game(position: Position, chance: random.Random) -> list[Position]:
    """The learner's turns in one game."""
    positions = [position]
    while not position.is_over:
        moves = position.legal_moves()
        move = moves[-1] if chance.random() < 0.2 else baseline(position.view())
        positions.append(position := position.play(move))
    return [each for each in positions if each.turn == 0]


def _in_words(view: View, move: Move) -> str:
    if move in _ONE_WORD:
        return _ONE_WORD[move]
    if isinstance(view, CornerView):
        source = move.source
        what = f"{PLACE_WORDS[source]} pile" if source in PLACES else CARDS[source].symbol
        is_inside = any(source in pile for pile in view.piles.values())
        alone = ", leaving the higher cards behind" * is_inside
        return f"move the {what} {landing_words(view, move)}{alone}"
    assert isinstance(view, WayView)
    top = view.tops[int(move.source) - 1]
    where = "ace pile" if move.target == "aces" else "waste"
    return f"move the {top.symbol if top else 'king'} from column {move.source} to the {where}"


def _situation(view: View) -> str:
    """What the table can't show about the turn."""
    if isinstance(view, WayView):
        return "You have just turned this ace from the stock. " * view.turned_ace
    assert isinstance(view, CornerView)
    if view.stock_size:
        return "You have drawn. " if view.drawn else "Your turn is just starting. "
    return f"You have {'made a' if view.played else 'made no'} play this turn. "


def _find(
    rule: str, chance: random.Random, moves_in: Callable[[View], list[Move]]
) -> tuple[Position, Move]:
    while True:
        positions = _careless_game(_start(rule, chance), chance)
        chance.shuffle(positions)
        for position in positions:
            if moves := moves_in(position.view()):
                return position, chance.choice(moves)


def drill(rule: str, chance: random.Random, is_legal: bool = False) -> Step:
    """A question on ``game/rule-id``: a move that breaks it, or a legal one that looks alike."""
    rule_id = rule.split("/")[1]
    position, move = _find(rule, chance, lambda view: tempting_moves(view, rule_id))
    if is_legal:
        kind = _kind(position.view(), move)
        position, move = _find(
            rule, chance, lambda view: [m for m in view.legal_moves() if _kind(view, m) == kind]
        )
    view = position.view()
    text = f"{_situation(view)}May you {_in_words(view, move)}?"
    return as_judgment(Step("Is this legal?", text, position, teaches=(rule_id,)), move)
