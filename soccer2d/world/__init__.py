"""What one player believes, built from his own percepts alone. He attacks toward +x."""
