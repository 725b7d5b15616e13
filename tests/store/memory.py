from snaps_rt.store.table import Tables


class Memory:
    """Tables that commit to a dict, for tests that commit thousands of times."""

    def __init__(self, cache_scale=1.0):
        self.rows = {}
        self.tables = Tables(self.rows.get, cache_scale)

    def commit(self):
        for key, value in self.tables.drain():
            if value is None:
                self.rows.pop(key, None)
            else:
                self.rows[key] = value
