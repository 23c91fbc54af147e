from tests.rules.l5r.skirmish import skirmish, table

__all__ = ["skirmish", "table"]
