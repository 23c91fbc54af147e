-- One row for each stored thing. `body` is JSON in the `format` that its kind had when it was written.
CREATE TABLE records (
    server TEXT NOT NULL,
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    owner TEXT NOT NULL,
    version INTEGER NOT NULL,
    format INTEGER NOT NULL,
    at REAL NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (server, kind, key)
);
CREATE INDEX records_by_time ON records (kind, at);
CREATE INDEX records_by_owner ON records (owner, server, kind) WHERE owner != '';
