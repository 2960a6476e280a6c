"""A team: a playbook of functions, and eleven players who each play by it on their own."""
