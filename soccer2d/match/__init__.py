"""Drills and matches, on the embedded simulator or over UDP."""
