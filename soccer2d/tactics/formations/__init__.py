"""Formations: where each player's home is for any place of the ball, and who takes which home.

| file | method | paper | lab | played by |
|---|---|---|---|---|
| `delaunay` | join the samples into triangles | MIRG §3 (M1) | 07 | all |
| `interpolation` | blend a triangle's corners | MIRG §3 (M1) | 07 | all; mirg with weights |
| `formation` | both together: `Formation` | MIRG §3 (M1) | 07 | all |
| `four_three_three` | our samples | | 07 | all but reference |
| `compact` | samples with a high line | | | reference |
| `home` | a formation's place, kept onside | | | all |
| `roles` | share out the homes: `assign_roles` | MIRG §4 (M2) | 08 | mirg |
| `roles` | marks first: `assign_marks_then_roles` | MIRG §7 (M9) | 08 | mirg |
"""
