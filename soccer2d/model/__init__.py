"""The vocabulary that everything shares: geometry, the pitch, the rules, percepts and commands.

Units are the server's: metres, degrees and cycles of 100 ms.
"""
