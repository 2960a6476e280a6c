"""Pictures: the pitch in Matplotlib, and the replay as a web page."""
