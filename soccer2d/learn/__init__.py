"""Training: tuned weights, fitted evaluations and a learned duel. No player imports it."""
