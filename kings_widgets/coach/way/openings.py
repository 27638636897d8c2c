"""Every way to play until the cards that the redeal can bring back are settled."""

from typing import NamedTuple

from kings_widgets.cards import ACE
from kings_widgets.coach.way.kinds import kinds
from kings_widgets.games.moves import Move
from kings_widgets.games.way.position import KingsWay


class Opening(NamedTuple):
    position: KingsWay
    moves: tuple[Move, ...]
    drawn: int  # How many cards of the first stock are gone.
    redeal: tuple[int, ...]  # The kinds that follow that stock, if every ace is set aside.


def openings(game: KingsWay) -> list[Opening]:
    """The real rules play this part, with its turned aces, short wastes and early redeals."""
    found, seen = [], {game}
    pending: list[tuple[KingsWay, tuple[Move, ...]]] = [(game, ())]
    while pending:
        position, moves = pending.pop()
        if opening := _settled(game, position, moves):
            found.append(opening)
            continue
        for move in position.legal_moves():
            after = position.play(move)
            if after not in seen:
                seen.add(after)
                pending.append((after, (*moves, move)))
    return found


def _settled(game: KingsWay, position: KingsWay, moves: tuple[Move, ...]) -> Opening | None:
    drawn = len(game.stock) - len(position.stock)
    if game.redealt and position.turned_ace and position.winner is None:
        return None
    if game.redealt or position.winner is not None:
        return Opening(position, moves, max(drawn, 0), ())
    if position.redealt:
        return Opening(position, moves, len(game.stock), tuple(kinds(position.stock)))
    most_aces = len(position.aces) + sum(card.rank == ACE for card in position.stock)
    if position.turned_ace or len(position.waste) < most_aces:
        return None
    return Opening(position, moves, drawn, tuple(kinds(position.waste[:most_aces])))
