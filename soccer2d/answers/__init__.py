"""A notebook's answers as code, and a process in which to run such code."""
