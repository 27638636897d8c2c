"""The class report as a page of the teacher's desk."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property

from kings_widgets.app.board import Board, Commands
from kings_widgets.app.controls import button, number_in, row
from kings_widgets.app.frame import Blocks, Notice, Screen
from kings_widgets.classroom import report_page, spreadsheets
from kings_widgets.classroom.assignment import Assignment
from kings_widgets.classroom.class_report import ClassReport
from kings_widgets.classroom.needs import Need
from kings_widgets.course.lesson import Lesson
from kings_widgets.markup import Html, tag

DOWNLOADS = {"xlsx": "Download for Excel", "csv": "Download CSV", "html": "Download the page"}


class ReportScreen:
    """``board`` is its holder's, for notices and downloads. ``site`` is for links, where known.

    When ``on_follow_up`` is called, ``chosen`` is the need, whose students the work is for.
    ``on_project`` gets what a ``Presenter`` takes.
    """

    def __init__(
        self,
        board: Board,
        report: ClassReport,
        on_follow_up: Callable[[Assignment], object],
        on_project: Callable[[Lesson | ClassReport], object],
        site: str = "",
    ) -> None:
        self._board, self.report, self.site = board, report, site
        self._on_follow_up, self._on_project = on_follow_up, on_project
        self.chosen: Need | None = None

    def _choose(self, value: str) -> Need:
        if (index := number_in(value)) >= len(self.report.needs):
            raise ValueError("This report has no such need.")
        self.chosen = self.report.needs[index]
        return self.chosen

    def _project(self, value: str) -> None:
        if (example := self._choose(value).example) is None:
            raise ValueError("That question is not in the hand-ins, so it can't be shown.")
        self._on_project(example)

    def _page(self) -> str:
        return report_page.page(self.report, report_page.lesson_links(self.site))

    def _download(self, kind: str) -> None:
        makers: dict[str, Callable[[], str | bytes]] = {
            "xlsx": lambda: spreadsheets.as_xlsx(self.report),
            "csv": lambda: spreadsheets.as_csv(self.report),
            "html": self._page,
        }
        if kind not in makers:
            raise ValueError(f"The report can't be saved as {kind!r:.40}.")
        name = f"class-report.{kind}"
        self._board.download = name, makers[kind]()
        self._board.notice = Notice(f"{name} is downloading. It holds students' names.", "good")

    def commands(self) -> Commands:
        return {
            "report-follow-up": lambda value: self._on_follow_up(self._choose(value).follow_up()),
            "report-project": self._project,
            "report-games": lambda _: self._on_project(self.report),
            "report-download": self._download,
            "report-print": lambda _: setattr(self._board, "printout", self._page()),
        }

    def _actions(self, need: Need) -> Html:
        index = next(i for i, each in enumerate(self.report.needs) if each is need)
        offers = [
            ("Make a follow-up", "report-follow-up", need.lesson),
            ("Project the position", "report-project", need.example),
        ]
        return row(
            *(
                button(label, command, index, name=f"{label}: {need.title}")
                for label, command, is_possible in offers
                if is_possible
            )
        )

    @cached_property
    def blocks(self) -> Blocks:
        """Made once: a report does not change, and every frame holds it."""
        results = self.report._results.values()
        has_games = any(part._games for result in results for part in result.parts.values())
        tools = row(
            *(button(label, "report-download", kind) for kind, label in DOWNLOADS.items()),
            button("Print", "report-print"),
            *[button("Project their games", "report-games")] * has_games,
        )
        return {
            "report-heading": report_page.heading(self.report),
            "report-tools": tools if self.report.students else "",
            "report": tag("div", *report_page.sections(self.report, {}, self._actions)),
        }

    def draw(self, screen: Screen) -> None:
        screen.below |= self.blocks
