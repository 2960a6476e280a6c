"""The embedded simulator: rcssserver 19's physics, senses and referee, in the server's frame."""
