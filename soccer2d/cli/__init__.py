"""The `soccer2d` command."""
