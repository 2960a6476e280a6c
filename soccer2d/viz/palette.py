"""Colours, chosen so that people who cannot tell red from green can tell the teams apart."""

GRASS = "#2f6b45"
LINE = "#dfeee4"
LEFT = "#ffb000"
RIGHT = "#56b4e9"
BALL = "#ffffff"
INK = "#10231a"
