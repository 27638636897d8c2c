"""How long the class report takes: python -m benchmarks.report"""

import json
import tempfile
import time
from pathlib import Path
from statistics import median

import kings_widgets as kw
from benchmarks.students import example_assignment, hand_in
from kings_widgets.classroom.reading import read_hand_in


def time_report(texts: list[str], size: int) -> float:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name, "hand-ins")
        folder.mkdir()
        for number in range(size):
            own = {"name": f"Student {number}", "id": str(number)}
            text = json.dumps(json.loads(texts[number % len(texts)]) | own)
            (folder / f"{number}.json").write_text(text, encoding="utf-8")
        start = time.process_time()
        report = kw.report(folder)
        report.to_html(Path(name, "report.html"))
        report.to_csv(Path(name, "report.csv"))
        report.to_xlsx(Path(name, "report.xlsx"))
        assert len(report.students) == size
        return time.process_time() - start


def main() -> None:
    codes = [hand_in(example_assignment(), "A student", seed) for seed in range(30)]
    works = [read_hand_in(code) for code in codes]
    print(f"A hand-in: {median(w.size for w in works):.0f} events, ", end="")
    print(f"a code of {median(map(len, codes)):.0f} characters (medians)")
    texts = [work.to_json() for work in works]
    runs = [(time_report(texts, 30), time_report(texts, 300)) for _ in range(3)]
    small, large = (median(times) for times in zip(*runs, strict=True))
    print(f"30 hand-ins: {small:.2f} s. 300: {large:.2f} s, {large / small:.1f} times as long.")


if __name__ == "__main__":
    main()
