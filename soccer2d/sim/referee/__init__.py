"""The automatic referee. `referee.Referee` makes the calls; each other module knows one law."""
