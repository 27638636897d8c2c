"""The Kings in the Corner coach: exact plans, true reasons, honest bots."""

import re
from itertools import pairwise

import pytest

import kings_widgets as kw
from benchmarks.corner_positions import dealt, made_up, most_shed
from kings_widgets.cards import CARDS, DECK, rank_word
from kings_widgets.coach import corner
from kings_widgets.games.corner.baseline import play_everything
from kings_widgets.games.corner.notation import CORNERS, SIDES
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


def claims(game, hint):
    """Every clause that a reason can have, with a test that takes its cards and its numbers."""
    view, move, end = game.view(), hint.move, played(game, hint.line)
    most, own = shed(game, corner.plan_turn(view)), shed(game, hint.line)
    unseen = set(DECK) - {*view.hand, *(card for pile in view.piles.values() for card in pile)}
    under = {b: a for pile in end.piles.values() for a, b in pairwise(pile)}
    onto = view.piles.get(move.target, ())[-1:]
    mover = view.piles[move.source][0] if move.source in SIDES else CARDS.get(move.source)
    fills = [CARDS.get(later.source) for later in hint.line if later.target == move.source]
    kept = [BY_SYMBOL[symbol] for symbol in re.findall(f"Keep your {CARD}", hint.reason)]
    lead = fills[0] if fills else mover
    gaps = [side for side in SIDES if not view.piles[side]]
    plays = [each for each in view.legal_moves() if each.target]

    def awaited(card, color, rank):
        wanted = [other for other in unseen if not building_rule(other, card)]
        return wanted and (wanted[0].color, rank_word(wanted[0].rank)) == (color, rank)

    def is_held(card):
        could_play = any(each.source == card for each in can_still_play)
        may_stop = any(not each.target for each in can_still_play)
        return card in end.hands[game.turn] and could_play and may_stop

    stop = played(game, [each for each in hint.line if each.target])
    ends_turn = game.play(move).turn != game.turn
    end_it = "(?i:draw to end your turn)" if move == "draw" else "(?i:end your turn)"
    can_still_play = stop.legal_moves()
    return {
        "Draw a card": lambda: move == "draw" and not ends_turn,
        "every turn starts that way while the stock lasts": lambda: not view.drawn,
        "Move the @ pile onto the @": lambda a, b: (
            (move.source in SIDES, a, (b,)) == (True, mover, onto)
        ),
        "Move the @ pile to a corner": lambda a: a == mover and move.target in CORNERS and not onto,
        "that opens a gap": lambda: not game.play(move).piles[move.source],
        "the gap takes your @": lambda a: a == fills[0],
        "the gap takes your @, and your @ follows": lambda a, b: (
            a == fills[0] == under[b] and b in view.hand
        ),
        "Play your @ on the @": lambda a, b: (a, (b,)) == (move.source, onto),
        "it is one lower and the other color": lambda: not building_rule(mover, onto[0]),
        "Start a corner with your @": lambda a: a == move.source and move.target in CORNERS,
        "only a king can": lambda: mover.rank == 13,
        "here a king can't wait": lambda: mover.rank == 13 and view.rules.kings == "forced",
        "here a gap must be filled, and any card will do": lambda: (
            move.target in gaps and view.rules.gaps == "forced"
        ),
        "Put your @ in the gap": lambda a: a == move.source and move.target in gaps,
        "a gap takes any card": lambda: move.target in gaps,
        "it fits nowhere else right now": lambda: all(
            m.target in gaps for m in plays if m.source == mover
        ),
        "your @ follows": lambda a: under[a] == lead and a in view.hand,
        "the @ pile can move onto it, which opens a gap": lambda a: under[a] == lead,
        "That is your last card": lambda: view.hand == (mover,),
        "You can go out this turn": lambda: end.winner == game.turn,
        "But another move lets you go out": lambda: own < most == len(view.hand),
        r"This way plays (\d+) cards?; another plays (\d+)": lambda a, b: (
            (int(a), int(b)) == (own, most)
        ),
        r"You can play (\d+) cards this turn": lambda a: int(a) == own,
        f"Keep your @ back (?:this turn|and {end_it})": is_held,
        r"someone may be waiting to put a (\w+) (\w+) on it": lambda *w: awaited(kept[0], *w),
        r"But someone may be waiting to put a (\w+) (\w+) on it": lambda *w: (
            mover not in under.values() and awaited(mover, *w)
        ),
        "you can't go out yet, and no hidden card goes on it": lambda: (
            most < len(view.hand) and all(building_rule(c, kept[0]) for c in unseen)
        ),
        "A corner will always be free for it": lambda: kept[0].rank == 13,
        "Nobody else can take its place": lambda: all(
            (c.rank, c.color) != (kept[0].rank, kept[0].color) for c in unseen
        ),
        end_it: lambda: ends_turn,
        f"{end_it}, but that leaves a gap for the next player": lambda: ends_turn and gaps,
        "Moving a pile would open a gap that you must fill or give away": lambda: (
            plays and all(m.source in SIDES for m in plays) and view.rules.gaps == "free"
        ),
        "Moving a pile would open a gap that you must fill": lambda: (
            plays and all(m.source in SIDES for m in plays) and view.rules.gaps == "forced"
        ),
        "none of your cards fits, and no pile can move": lambda: not plays,
        f"You may {end_it}, but you could go out right now": lambda: most == len(view.hand),
        rf"You may {end_it}, but you could still play (\d+) cards?": lambda a: int(a) == most,
    }


def check_claims(game, hint):
    """A clause that is not listed fails, so new or changed wording can't go unchecked."""
    checks = {form.replace("@", CARD): check for form, check in claims(game, hint).items()}
    for clause in re.split(r"[.!:] ?", hint.reason)[:-1]:
        ((check, found),) = [(c, m) for f, c in checks.items() if (m := re.fullmatch(f, clause))]
        assert check(*(BY_SYMBOL.get(word, word) for word in found.groups())), (
            clause,
            game.to_dict(),
        )


def check_hints(game, level):
    view = game.view()
    hints = corner.hints(view, level)
    stand_ins = {corner.representative(view, move) for move in view.legal_moves()}
    assert sorted(hint.move for hint in hints) == sorted(stand_ins)
    assert level != "expert" or hints[0].move == corner.choose(view, level, 0)
    for hint in hints:
        assert hint.line[0] == hint.move
        assert len(hint.reason.split()) <= 32
        assert not re.search(CARD, hint.nudge)
        assert ("turn start" in hint.nudge) == (not view.drawn)
        check_claims(game, hint)
        end = played(game, hint.line)
        if hint.move.target and not end.is_over:
            assert end.view()._turn_ender in end.legal_moves()


@pytest.mark.parametrize("level", ["beginner", "expert"])
def test_hints_cover_every_move_once_and_tell_the_truth(level):
    for game in REAL[::2] + MADE_UP[::2] + [kw.KingsCorner.deal(1)]:
        check_hints(game, level)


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
