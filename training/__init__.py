"""Trains the network behind `Scoresheet.advice` by self-play: `python -m training`."""
