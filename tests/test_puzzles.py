import random
from collections import Counter

import pytest

import kings_widgets as kw
from kings_widgets.course import judge
from kings_widgets.course.puzzle import kinds
from kings_widgets.course.puzzle_maker import make_puzzle
from kings_widgets.course.puzzle_proof import prove
from kings_widgets.games.corner.coach.planning import cards_left_at_best
from tests.helpers import click, finish_work, frame, panel, with_hidden_cards_shuffled


def solve(trainer):
    for move in trainer.puzzle.solution:
        trainer.play(move)


def test_the_set_has_every_kind_at_four_levels():
    assert set(Counter((p.kind, p.level) for p in kw.puzzles()).values()) == {20}
    assert len({p.position for p in kw.puzzles()}) == 240


def test_every_solution_is_the_best_that_the_planner_or_the_solver_finds():
    for puzzle in kw.puzzles():
        start, end = puzzle.position, judge.replay(puzzle.position, puzzle.solution)
        assert judge.is_reached(puzzle._step(), end, 0)
        assert (end.winner == 0) == (puzzle.kind != "shed-most")
        if puzzle.kind == "way-ending":
            assert kw.solve(start).winnable
        else:
            assert len(end.hands[0]) == cards_left_at_best(start.view())
            assert "draw" not in puzzle.solution
            judge.replay(with_hidden_cards_shuffled(start, 1), puzzle.solution)


@pytest.mark.parametrize("puzzle", kw.puzzles()[::30], ids=lambda puzzle: puzzle.name)
def test_the_maker_finds_a_curated_puzzle_again(puzzle):
    assert make_puzzle(puzzle.kind, puzzle.number) == puzzle


def test_the_odds_are_those_of_random_play():
    puzzle = next(p for p in kw.puzzles() if (p.kind, p.level) == ("way-ending", 2))
    chance, wins = random.Random(1), 0
    for _ in range(1500):
        position = puzzle.position
        while moves := position.legal_moves():
            position = position.play(chance.choice(moves))
        wins += position.winner == 0
    assert wins / 1500 == pytest.approx(puzzle.odds, abs=0.03)
    assert prove(puzzle.position, 5000).odds == pytest.approx(puzzle.odds, rel=0.001)


def test_an_ending_shows_every_card():
    places = frame(kw.Trainer(4, "way-ending"))["scene"]["places"]
    assert "back" not in {card["face"] for place in places for card in place["cards"]}


@pytest.mark.parametrize("kind", kinds())
def test_the_streak_counts_unaided_solves_and_survives_a_restart(kind):
    trainer = kw.Trainer(kind=kind)
    shown, solved = repr(trainer), set()
    for _ in range(2):
        solved.add(trainer.puzzle)
        solve(trainer)
        trainer.next()
    trainer = kw.Trainer(kind=kind)
    assert (trainer.streak, trainer.puzzle in solved, repr(trainer)) == (2, False, shown)
    trainer.hint()
    solve(trainer)
    assert "Streak 0 · best 2 · 3 of 20 solved" in panel(trainer)


def test_a_dead_end_ends_the_streak():
    trainer = kw.Trainer(kind="go-out")
    solve(trainer)
    trainer.next()
    assert "out of reach" in click(trainer, "move", "pass")
    assert trainer.streak == 0


def test_the_trainer_makes_more():
    trainer = kw.Trainer(2)
    click(trainer, "fresh")
    finish_work(trainer)
    assert (trainer.puzzle in kw.puzzles(), trainer.puzzle.level) == (False, 2)
    solve(trainer)
    assert trainer.streak == 1
