"""The count-based game: percentile rolls on a running clock."""
