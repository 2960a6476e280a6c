"""One player's actions. Each takes what he believes, and gives a command or scored choices."""
