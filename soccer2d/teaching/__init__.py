"""Exercises, the checks that students run, and grading."""
