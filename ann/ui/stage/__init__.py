"""The live stage. `player.py` answers its requests, and `browser/` paints the answers."""
