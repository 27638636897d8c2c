"""King's Way hints, bots and playouts."""

import re
from collections import Counter

import pytest

import kings_widgets as kw
from benchmarks.way_reference import small_position, wins
from kings_widgets.cards import parse_card
from kings_widgets.coach import way
from kings_widgets.core.history import History
from kings_widgets.games.way.coach.kinds import kinds
from kings_widgets.games.way.coach.sampling import SCARCITY, Layout, guesses, wins_after
from kings_widgets.games.way.position import PACK
from kings_widgets.games.way.rules import building_rule
from tests.helpers import random_game, with_hidden_cards_shuffled

CARD = r"(?:10|[2-9AJQ])[♠♥♣♦]"
MIXES = {  # Each with how many deals to try.
    "default": (None, 15),
    "pysol": ("pysol", 8),
    "four-up": ({"face_up": 4}, 3),
    "newest-first": ({"redeal": "newest-first"}, 3),
}


def played(game, bot):
    positions = [game]
    while not positions[-1].is_over:
        positions.append(positions[-1].play(bot(positions[-1].view())))
    return positions


def casual(view):
    return way.choose(view, "casual", 0)


@pytest.fixture(scope="module", params=MIXES)
def games(request):
    rules, deals = MIXES[request.param]
    whole = [played(kw.KingsWay.deal(number, rules), casual) for number in range(deals)]
    small = [random_game(small_position(seed, rules), seed)[0] for seed in range(8 * deals)]
    return [game for positions in whole + small for game in positions[:-1]]


@pytest.mark.parametrize("level", ["beginner", "expert"])
def test_hints_cover_every_move_once_and_lead_with_the_bots_move(games, level):
    for game in games:
        view = game.view()
        hints = way.hints(view, level)
        standing = {way.representative(view, move) for move in view.legal_moves()}
        assert sorted(hint.move for hint in hints) == sorted(standing)
        assert hints[0].move == way.choose(view, "expert" if level == "expert" else "casual", 0)
        for hint in hints:
            assert hint.line[0] == hint.move
            assert 0 < len(hint.reason.split()) <= 32
            assert not re.search(CARD, hint.nudge)


def test_shuffling_the_unseen_cards_changes_nothing(games):
    def advice(view):
        return (
            [way.hints(view, level) for level in ("beginner", "expert")],
            [way.choose(view, level, 5) for level in ("beginner", "casual", "expert")],
            way.playouts(view, view.legal_moves()[:1], 3),
        )

    for seed, game in enumerate(games[::12]):
        other = with_hidden_cards_shuffled(game, seed)
        assert advice(game.view()) == advice(other.view())
        for hint in way.hints(game.view(), "expert"):
            wins(other, hint.line)  # Raises if a move is illegal.


def unseen_fits(view, card):
    unseen = Counter(PACK) - Counter(sum(view.face_up, view.waste + view.aces))
    return sum(not building_rule(card, onto) for onto in unseen.elements())


def cards_in(text):
    return [parse_card(symbol) for symbol in re.findall(CARD, text)]


def claims(game, hint, hints):
    """Each sentence that a reason can hold, with a check of it against the real game."""
    view = game.view()

    def taken(some_hint):
        steps = zip(some_hint.line, History.of(game, some_hint.line).positions[1:], strict=True)
        return [then.waste[-1] for move, then in steps if move.target == "waste"]

    def names_the_line(cards, more):
        return cards == taken(hint)[: len(cards)] and len(cards) + (more or 0) == len(taken(hint))

    def uncovered():
        shown = view.face_up[int(hint.move.source) - 1]
        return list(shown[-2:-1])

    def height(some_hint):
        return view.heights[int(some_hint.move.source) - 1]

    def comes_back(card):
        return not view.redealt and card in view.waste[: len(view.aces)]

    takes = [other for other in hints if other.move.target == "waste"]
    rival = next((other for other in takes if other != hint), None)
    subject = taken(hint if hint in takes else rival)[0] if takes else None
    after = game.play(hint.move)

    def is_rival(card):
        return taken(rival)[0] == card

    def scarcer(one, other):
        return unseen_fits(view, one) < unseen_fits(view, other)

    return {
        "Take the @, and the .* can follow": names_the_line,
        "The @ fits, and clears its column": lambda c, _: c == [subject] and height(hint) == 1,
        "The @ fits, and uncovers a hidden card": lambda c, _: (
            c == [subject] and height(hint) > 1 and not uncovered()
        ),
        "The @ fits, and uncovers the @": lambda c, _: c == [subject, *uncovered()],
        "That wins the game": lambda *_: wins(game, hint.line),
        "Starting with the @ makes a shorter chain": lambda c, _: (
            is_rival(*c) and len(rival.line) < len(hint.line)
        ),
        "Starting with the @ takes just as many cards": lambda c, _: (
            is_rival(*c) and len(rival.line) == len(hint.line)
        ),
        "But the @ starts a longer chain, of # cards": lambda c, n: (
            is_rival(*c) and n == len(rival.line) > len(hint.line)
        ),
        "Its column is taller than the one with the @, and tall .*": lambda c, _: (
            is_rival(*c) and height(hint) > height(rival)
        ),
        "But the @ is on a taller column": lambda c, _: (
            is_rival(*c) and height(hint) < height(rival)
        ),
        "It fits on fewer of the unseen cards than the @, so .*": lambda c, _: scarcer(subject, *c),
        "But the @ fits on fewer of the unseen cards, so .*": lambda c, _: scarcer(*c, subject),
        "It fits on none of the unseen cards, so .*": lambda *_: not unseen_fits(view, subject),
        "It fits on only # of the unseen cards, so .*": lambda _, n: (
            n == unseen_fits(view, subject)
        ),
        "It also fits on # cards? that you can't see yet": lambda _, n: (
            n == unseen_fits(view, subject)
        ),
        "Aces and queens fit on only one rank, so .*": lambda *_: subject.rank in (1, 12),
        "The redeal will bring back the @, a second chance for the @": lambda c, _: (
            comes_back(c[0]) and is_rival(c[1]) and not building_rule(c[1], c[0])
        ),
        "The redeal will bring back the @, which it fits on": lambda c, _: (
            comes_back(*c) and not building_rule(subject, *c)
        ),
        "But then this ace earns no card in the redeal": lambda *_: view.turned_ace,
        "Set the @ aside": lambda c, _: c == [after.aces[-1]],
        "The redeal is used up, so it earns nothing": lambda *_: view.redealt,
        "The redeal will then bring back one more card, the @": lambda c, _: (
            not view.redealt and c == [after.waste[len(after.aces) - 1]]
        ),
        "The redeal gives one waste card back for each ace set aside": lambda *_: not view.redealt,
        "Next you can take the .*": names_the_line,
        "Nothing fits, and the stock is empty": lambda *_: not takes and not game.stock,
        "The redeal brings back the .*": lambda c, _: c == list(after.stock),
        "You can still take the @ before you redeal": lambda c, _: is_rival(*c),
        "The waste is empty, so draw a card to start it": lambda *_: not view.waste,
        "No face-up card fits on the @, so draw": lambda c, _: (
            c == [view.waste[-1]] and all(building_rule(each, *c) for each in sum(view.face_up, ()))
        ),
        "No top card fits on the @, so draw": lambda c, _: not takes and c == [view.waste[-1]],
        "Drawing covers the @, while the @ fits on it": lambda c, _: c == [view.waste[-1], subject],
        "Draw, and save the @ for later": lambda c, _: is_rival(*c),
    }


@pytest.mark.parametrize("level", ["beginner", "expert"])
def test_every_sentence_of_every_reason_is_true(games, level):
    for game in games:
        hints = way.hints(game.view(), level)
        for hint in hints:
            checks = claims(game, hint, hints)
            for sentence in re.split(r"[.!] ?", hint.reason)[:-1]:
                plain = re.sub(f"(other )?{CARD}", "@", sentence)
                shape = re.sub(r"\d+", "#", plain)
                (check,) = [checks[form] for form in checks if re.fullmatch(form, shape)]
                number = int(found[0]) if (found := re.search(r"\d+", plain)) else None
                assert check(cards_in(sentence), number), (sentence, game.to_dict())


@pytest.mark.parametrize(
    ("fields", "line"),
    [
        ({"columns": ["QS QH 9S 6S", "4S", "3H"], "waste": "5H"}, ("2>waste", "3>waste")),
        ({"columns": ["4S", "QS QH 6S"], "waste": "5H"}, ("2>waste",)),
        ({"columns": ["2H", "9S"], "waste": "5H AS", "turned_ace": True}, ("waste>aces",)),
        ({"columns": ["9S 9H 9C 2H"], "waste": "5H AS", "turned_ace": True}, ("1>waste",)),
    ],
)
def test_beginner_hints_follow_simple_rules(fields, line):
    view = kw.KingsWay.setup(stock="10S 10H", **fields).view()
    assert way.hints(view, "beginner")[0].line == line


def test_like_cards_on_like_columns_are_one_choice():
    view = kw.KingsWay.setup(["9H 6S", "9D 6C", "6C"], "5H").view()
    standing = [way.representative(view, move) for move in view.legal_moves()]
    assert standing == ["1>waste", "1>waste", "3>waste"]


def test_the_beginner_takes_any_card_that_fits():
    view = kw.KingsWay.setup(["9H 6S", "4C"], "5H", "QS").view()
    assert {way.choose(view, "beginner", seed) for seed in range(20)} == {"1>waste", "2>waste"}


def test_a_wrong_level_or_a_finished_game_is_refused():
    with pytest.raises(ValueError, match="Did you mean 'expert'"):
        way.hints(kw.KingsWay.deal(1).view(), "exprt")
    with pytest.raises(ValueError, match="over"):
        way.choose(kw.KingsWay.setup([]).view(), "expert", 0)


def assumed_play(view):
    """What ``ASSUMES`` says, written for a view so that it cannot peek."""

    def worth(move):
        column = int(move.source) - 1
        left = Counter(PACK) - Counter(view.waste)
        chances = sum(not building_rule(view.tops[column], onto) for onto in left.elements())
        return view.heights[column] + SCARCITY / (chances + 1)

    moves = view.legal_moves()
    return max((move for move in moves if move.target == "waste"), key=worth, default=moves[0])


def test_a_playout_is_the_assumed_play_under_the_real_rules(games):
    for game in games[:1400:25] + games[-700::2]:
        for move in game.legal_moves():
            won = played(game.play(move), assumed_play)[-1].winner == 0
            assert wins_after(Layout.of(game), move) == won, (move, game.to_dict())


@pytest.mark.parametrize("rules", ["novel-games", "pysol"])
def test_guesses_use_the_unseen_cards_and_depend_on_the_batch(rules):
    game = played(kw.KingsWay.deal(2, rules), casual)[30]
    hidden = sorted(kinds([*game.stock, *(card for column in game.columns for card in column)]))
    for guess in guesses(game.view(), 0):
        assert sorted(guess.stock + [kind for c in guess.columns for kind in c]) == hidden
        for guessed, column, shown in zip(
            guess.columns, game.columns, game.view().face_up, strict=True
        ):
            assert guessed[len(column) - len(shown) :] == kinds(shown)
    assert guesses(game.view(), 0) == guesses(game.view(), 0) != guesses(game.view(), 1)
