"""The simulator behind rcssserver's UDP protocol, so that any team in the league can play on it."""
