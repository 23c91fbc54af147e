"""The cards of the roll-and-keep game."""
