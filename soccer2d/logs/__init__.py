"""Matches on record: in memory, and as the server's .rcg and .rcl files."""
