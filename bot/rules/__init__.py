"""The rules: pure functions from a fight, an action and dice to a new fight and its events."""
