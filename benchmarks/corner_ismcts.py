"""OpenSpiel's ISMCTS bot, playing by our rules."""

import importlib
import random
from types import SimpleNamespace
from typing import Any

from kings_widgets.cards import DECK
from kings_widgets.core.moves import Move
from kings_widgets.games.corner.coach import quick
from kings_widgets.games.corner.coach.families import families
from kings_widgets.games.corner.position import KingsCorner
from kings_widgets.games.corner.view import CornerView

# By name, so that type checks pass without them.
numpy, pyspiel = map(importlib.import_module, ("numpy", "pyspiel"))
ismcts = importlib.import_module("open_spiel.python.algorithms.ismcts")

GAME_TYPE = SimpleNamespace(
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
)


def _returns(winner: int | None) -> list[float]:
    return [0.0 if winner is None else 1.0 if seat == winner else -1.0 for seat in range(2)]


class State:
    """A two-player position with the methods that the bot calls. An action indexes the moves."""

    def __init__(self, game: KingsCorner) -> None:
        self.game, self.moves = game, game.legal_moves()

    def get_game(self) -> Any:
        return SimpleNamespace(get_type=lambda: GAME_TYPE)

    def current_player(self) -> int:
        return self.game.turn

    def information_state_string(self) -> CornerView:
        return self.game.view()  # The bot only uses it as a key.

    def is_chance_node(self) -> bool:
        return False

    def is_terminal(self) -> bool:
        return self.game.is_over

    def returns(self) -> list[float]:
        return _returns(self.game.winner)

    def legal_actions(self) -> list[int]:
        return list(range(len(self.moves)))

    def apply_action(self, action: int) -> None:
        self.game = self.game.play(self.moves[action])
        self.moves = self.game.legal_moves()


class Evaluator:
    """Play-everything playouts on the quick engine, which are far cheaper than random ones."""

    def prior(self, state: State) -> list[tuple[int, float]]:
        return [(action, 1 / len(state.moves)) for action in state.legal_actions()]

    def evaluate(self, state: State) -> list[float]:
        game, seat = state.game, state.game.turn
        _, heads, wants = quick.pack(families(game.view()))
        hands = [sum(map(quick.single, hand)) for hand in game.hands]
        stock = [quick.single(card) for card in reversed(game.stock)]
        if game.drawn:
            hands[seat] = quick.play_all(hands[seat], heads, wants)
            if not hands[seat]:
                return _returns(seat)
            seat = 1 - seat
        return _returns(quick.winner(hands, heads, wants, stock, [quick.play_all] * 2, seat))


class Ismcts:
    def __init__(self, simulations: int) -> None:
        self._chance = random.Random(0)
        self._bot = ismcts.ISMCTSBot(
            None, Evaluator(), 1.4, simulations, random_state=numpy.random.RandomState(0)
        )

    def _guess(self, view: CornerView) -> State:
        seen = {*view.hand, *(card for pile in view._piles for card in pile)}
        unseen = [card for card in DECK if card not in seen]
        self._chance.shuffle(unseen)
        stock, other = tuple(unseen[: view.stock_size]), tuple(unseen[view.stock_size :])
        hands = (other, view.hand) if view.seat else (view.hand, other)
        return State(KingsCorner(hands, view._piles, stock, view.seat, view.drawn, view.played))

    def __call__(self, view: CornerView) -> Move:
        self._bot.set_resampler(lambda *_: self._guess(view))
        state = self._guess(view)
        return state.moves[int(self._bot.step(state))]
