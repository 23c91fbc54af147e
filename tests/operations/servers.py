"""Server ids on shards 0 and 1 of 2."""

EVEN, ODD = str(10 << 22), str(11 << 22)
