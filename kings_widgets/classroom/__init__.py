"""Assignments, hand-ins, the class report and paper. No widgets."""
