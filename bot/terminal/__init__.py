"""The same table in a terminal, as text or JSON."""
