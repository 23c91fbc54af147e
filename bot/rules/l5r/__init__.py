"""Legend of the Five Rings 4e, with five stances and fourteen maneuvers."""
