"""How a run is doing, and what is wrong with it. `status.py` is the way in."""
