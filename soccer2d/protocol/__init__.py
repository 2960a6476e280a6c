"""Percepts and commands to and from rcssserver's text (protocol 18), and a team's UDP client."""
