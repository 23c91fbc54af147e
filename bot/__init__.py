"""Gunbai: a Discord bot that rolls the dice and referees the fight."""
