"""The team's choices: where each player belongs, and who does what at a restart."""
