"""Learn multi-agent AI by building a RoboCup Soccer Simulation 2D team."""

__version__ = "0.1.0.dev0"


class Soccer2dError(Exception):
    """A problem that the user can mend. Its message is one sentence, shown with no traceback."""
