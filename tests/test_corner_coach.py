"""The Kings in the Corner coach: exact plans, true reasons, honest bots."""

import re
from itertools import pairwise

import pytest

import kings_widgets as kw
from benchmarks.corner_positions import dealt, made_up, most_shed
from kings_widgets.cards import CARDS, DECK
from kings_widgets.coach import corner
from kings_widgets.games.corner.baseline import play_everything
from kings_widgets.games.corner.notation import SIDES
from kings_widgets.games.corner.rules import building_rule
from tests.helpers import with_hidden_cards_shuffled

LEVELS = ("beginner", "casual", "expert")
CARD = r"((?:10|[2-9AJQK])[♠♥♣♦])"
BY_SYMBOL = {card.symbol: card for card in DECK}
REAL = [game for number in range(6) for game in dealt(number) if len(game.hands[game.turn]) <= 9]
MADE_UP = [game for seed in range(150) if not (game := made_up(seed, 2 + seed % 4)).is_over]


def played(game, line):
    for move in line:
        game = game.play(move)
    return game


def shed(game, line):
    return len(game.hands[game.turn]) - len(played(game, line).hands[game.turn])


def test_the_plan_and_the_beginners_hints_shed_as_much_as_exhaustive_search():
    for start in REAL + MADE_UP:
        most, game, line = most_shed(start), start, []
        assert shed(start, corner.plan_turn(start.view())) == most
        while not game.is_over and (move := corner.hints(game.view(), "beginner")[0].move).target:
            game = game.play(move)
            line.append(move)
        assert shed(start, line) == most


def test_a_chain_through_a_gap():
    piles = {"N": "9H 8S", "E": "10C", "S": "AH", "W": "AD"}
    view = kw.KingsCorner.setup(["4D 3C QS", "2S"], piles, "5S").view()
    assert corner.plan_turn(view) == ["N>E", "4D>N", "3C>N"]
    reason = corner.hints(view, "beginner")[0].reason
    assert "the gap takes your 4♦, and your 3♣ follows" in reason


def check_claims(game, hint):
    view, reason, end = game.view(), hint.reason, played(game, hint.line)
    most = shed(game, corner.plan_turn(view))
    shown = {*view.hand, *(card for pile in view.piles.values() for card in pile)}
    under = {b: a for pile in end.piles.values() for a, b in pairwise(pile)}

    def named(pattern):
        return [BY_SYMBOL[symbol] for symbol in re.findall(pattern.replace("#", CARD), reason)]

    assert set(named("#")) <= shown
    assert set(named("your #")) <= set(view.hand)
    for card in named("the gap takes your #"):
        assert f"{card}>{hint.move.source}" in hint.line
    for card in named("your # follows") + named("the # pile can move onto it"):
        assert under[card] in [hint.move.source, *named("the gap takes your #")]
    for card in named("Keep your # back"):
        assert card in end.hands[game.turn]
        if "waiting" in reason:
            assert any(not building_rule(other, card) for other in set(DECK) - shown)
        if "Nobody else" in reason:
            assert {c for c in DECK if (c.rank, c.is_red) == (card.rank, card.is_red)} <= shown
    if "But someone" in reason:
        card = CARDS[hint.move.source]
        assert card not in under.values()
        assert any(not building_rule(other, card) for other in set(DECK) - shown)
    if "nowhere else" in reason:
        targets = [m.target for m in view.legal_moves() if m.source == hint.move.source]
        assert all(target in SIDES and not view.piles[target] for target in targets)
    if "You can go out" in reason or "last card" in reason:
        assert end.winner == game.turn
    if "could go out" in reason or "lets you go out" in reason:
        assert most == len(view.hand)
    if "none of your cards fits" in reason:
        assert view.legal_moves() == ["pass"]
    for number in re.findall(r"(?:can play|way plays) (\d+)", reason):
        assert int(number) == shed(game, hint.line)
    for number in re.findall(r"(?:still play|another plays) (\d+)", reason):
        assert int(number) == most


@pytest.mark.parametrize("level", ["beginner", "expert"])
def test_hints_cover_every_move_once_and_tell_the_truth(level):
    for game in REAL[::2] + MADE_UP[::2] + [kw.KingsCorner.deal(1)]:
        view = game.view()
        hints = corner.hints(view, level)
        stand_ins = {corner.representative(view, move) for move in view.legal_moves()}
        assert sorted(hint.move for hint in hints) == sorted(stand_ins)
        assert level != "expert" or hints[0].move == corner.choose(view, level, 0)
        for hint in hints:
            assert hint.line[0] == hint.move
            assert len(hint.reason.split()) <= 32
            assert not re.search(CARD, hint.nudge)
            check_claims(game, hint)


def test_shuffling_the_unseen_cards_changes_nothing():
    def advice(view):
        hints = [corner.hints(view, level) for level in ("beginner", "expert")]
        moves = [corner.choose(view, level, 0) for level in LEVELS]
        return hints, moves, corner.playouts(view, moves[-1:], 3)

    for seed, game in enumerate(REAL[::8]):
        assert advice(game.view()) == advice(with_hidden_cards_shuffled(game, seed).view())


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_stalls(level):
    for game in [kw.KingsCorner.deal(n, 2 + n % 3) for n in range(6)] + MADE_UP[:40]:
        for _ in range(400):
            if not game.is_over:
                move = corner.choose(game.view(), level, 0)
                assert level != "beginner" or move == play_everything(game.view())
                game = game.play(move)
        assert game.is_over


def test_playouts_take_any_move_and_see_a_certain_win():
    for game in [kw.KingsCorner.deal(2, 3), *MADE_UP[:40]]:
        view, moves = game.view(), game.legal_moves()
        results = dict(zip(moves, corner.playouts(view, moves, 0), strict=True))
        assert {len(wins) for wins in results.values()} == {25}
        plan = corner.plan_turn(view)
        if sum(move.source in CARDS for move in plan) == len(view.hand):
            assert all(results[plan[0]])
