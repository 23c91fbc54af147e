"""Everything that is kept, as versioned records in SQLite."""
