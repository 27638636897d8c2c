"""Hints in words. Every claim is read off the position and the line that follows the move."""

from collections.abc import Sequence

from kings_widgets.cards import CARDS, DECK, KING, Card, color_word, rank_word
from kings_widgets.core.moves import DRAW, Move
from kings_widgets.games.corner.coach.lines import after, fills_gap, moving_cards
from kings_widgets.games.corner.notation import CORNERS, SIDES
from kings_widgets.games.corner.rules import building_rule, plays
from kings_widgets.games.corner.view import CornerView
from kings_widgets.words import count, sentence

Line = Sequence[Move]
DRAW_REASON = "Draw a card: every turn starts that way while the stock lasts."


def cards_shed(line: Line) -> int:
    return sum(move.source in CARDS for move in line)


def nudge(view: CornerView, move: Move) -> str:
    if not view.drawn:
        return "How does a turn start?"
    if move == view._turn_ender:
        can_play = any(plays(view.hand, view.piles))
        return "You don't have to play all that fits." if can_play else "Does anything fit?"
    if move.source in SIDES:
        return "A whole pile can move."
    if fills_gap(view, move):
        return "A gap takes any card."
    if not view.piles[move.target]:
        return "You can start a corner."
    return "A card in your hand fits on a pile."


def _next_onto(view: CornerView, card: Card, line: Line) -> Move | None:
    """The move of the line that lands right on this card."""
    for move in line:
        if view.piles[move.target][-1:] == (card,):
            return move
        view = after(view, move)
    return None


def _pile_reason(view: CornerView, line: Line) -> str:
    move, *rest = line
    pile = view.piles[move.target]
    where = f"onto the {pile[-1].symbol}" if pile else "to a corner"
    action = f"Move the {view.piles[move.source][0].symbol} pile {where}"
    fill = next((later for later in rest if later.target == move.source), None)
    if fill is None:
        return f"{action}: that opens a gap."
    card = CARDS[fill.source]
    follower = _next_onto(view, card, line)
    follows = ""
    if follower and follower.source in CARDS:
        follows = f", and your {CARDS[follower.source].symbol} follows"
    return f"{action}: the gap takes your {card.symbol}{follows}."


def _card_reason(view: CornerView, line: Line) -> str:
    move = line[0]
    card, pile = CARDS[move.source], view.piles[move.target]
    if pile:
        action = f"Play your {card.symbol} on the {pile[-1].symbol}"
        why = "it is one lower and the other color"
    elif move.target in CORNERS:
        action, why = f"Start a corner with your {card.symbol}", "only a king can"
        if view.rules.kings == "forced":
            why = "here a king can't wait"
    else:
        action, why = f"Put your {card.symbol} in the gap", "a gap takes any card"
        fits = (play for play in plays((card,), view.piles) if play.source == card)
        if all(fills_gap(view, play) for play in fits):
            why = "it fits nowhere else right now"
        elif view.rules.gaps == "forced":
            why = "here a gap must be filled, and any card will do"
    if follower := _next_onto(view, card, line):
        for earlier in line[: line.index(follower)]:
            view = after(view, earlier)
        lead = moving_cards(view, follower)[0].symbol
        why = f"your {lead} follows"
        if follower.source in SIDES:
            why = f"the {lead} pile can move onto it, which opens a gap"
    return f"{action}: {why}."


def play_reason(view: CornerView, line: Line) -> str:
    """What the line's first play does."""
    return (_pile_reason if line[0].source in SIDES else _card_reason)(view, line)


def tally(view: CornerView, line: Line, most: int) -> str:
    """How the line compares with the fullest one, which sheds ``most`` cards."""
    shed = cards_shed(line)
    if shed == len(view.hand):
        return "That is your last card!" if len(line) == 1 else "You can go out this turn!"
    if most == len(view.hand):
        return "But another move lets you go out."
    if shed < most:
        return f"This way plays {count(shed, 'card')}; another plays {most}."
    return f"You can play {shed} cards this turn." if shed > 1 else ""


def _unseen(view: CornerView) -> list[Card]:
    seen = {*view.hand, *(card for pile in view.piles.values() for card in pile)}
    return [card for card in DECK if card not in seen]


def _unseen_followers(view: CornerView, card: Card) -> int:
    return sum(not building_rule(other, card) for other in _unseen(view))


def kept_card(view: CornerView) -> Card | None:
    """Of the cards that fit now, the one that could help the others most."""
    fitting = [CARDS[play.source] for play in plays(view.hand, view.piles) if play.source in CARDS]
    return max(fitting, key=lambda card: _unseen_followers(view, card), default=None)


def _has_no_rival(view: CornerView, card: Card) -> bool:
    """Whether nothing that another player could move would take this card's place."""
    rivals = _unseen(view) + [view.piles[side][0] for side in SIDES if view.piles[side]]
    return all((other.rank, other.is_red) != (card.rank, card.is_red) for other in rivals)


def _follower_words(card: Card) -> str:
    return f"{color_word(not card.is_red)} {rank_word(card.rank - 1)}"


def drawback(end: CornerView, move: Move) -> str:
    """What a played card offers the others, if it is still exposed at the end of the turn."""
    for pile in end.piles.values():
        if pile and pile[-1] == move.source and _unseen_followers(end, pile[-1]):
            return f"But someone may be waiting to put a {_follower_words(pile[-1])} on it."
    return ""


def _end_your_turn(view: CornerView) -> str:
    return "draw to end your turn" if view._turn_ender == DRAW else "end your turn"


def holding_reason(view: CornerView) -> str:
    """Why to end the turn although there is a play."""
    card, end = kept_card(view), _end_your_turn(view)
    if any(not view.piles[side] for side in SIDES):
        return f"{sentence(end)}, but that leaves a gap for the next player."
    if card is None:
        choice = "fill" if view.rules.gaps == "forced" else "fill or give away"
        return f"{sentence(end)}. Moving a pile would open a gap that you must {choice}."
    keep = f"Keep your {card.symbol} back and {end}"
    safe = ""
    if card.rank == KING:
        safe = " A corner will always be free for it."
    elif _has_no_rival(view, card):
        safe = " Nobody else can take its place."
    if _unseen_followers(view, card):
        return f"{keep}: someone may be waiting to put a {_follower_words(card)} on it.{safe}"
    return f"{keep}: you can't go out yet, and no hidden card goes on it.{safe}"


def passing_reason(view: CornerView, most: int) -> str:
    """What ending the turn gives up."""
    end = _end_your_turn(view)
    if not most:
        return f"{sentence(end)}: none of your cards fits, and no pile can move."
    if most == len(view.hand):
        return f"You may {end}, but you could go out right now!"
    return f"You may {end}, but you could still play {count(most, 'card')}."
