"""Write the example class on the teacher's desk again: python -m scripts.example_class"""

from pathlib import Path

from benchmarks.students import example_assignment, hand_in

if __name__ == "__main__":
    assignment = example_assignment()
    codes = [
        hand_in(assignment, f"Simulated student {letter}", seed, stamina=0.975)
        for seed, letter in enumerate("ABCDEFGH")
    ]
    note = "Hand-ins from simulated students, made by: python -m scripts.example_class"
    text = "\n\n".join([note, *codes]) + "\n"
    Path("seeds/example-class.txt").write_text(text, encoding="utf-8", newline="")
