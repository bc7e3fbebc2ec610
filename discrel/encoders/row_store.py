"""Rows of bytes under names, in one file that several threads and processes may fill at once."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from discrel.errors import DiscrelError

SECONDS_TO_WAIT = 600


@dataclass(frozen=True)
class RowStore:
    """An SQLite file, which is made on first use."""

    path: Path

    def read(self, names: Sequence[bytes]) -> dict[bytes, bytes]:
        """Return those of these rows that are stored."""
        places = ", ".join("?" * len(names))
        with self._connection() as connection:
            return dict(connection.execute(f"SELECT name, content FROM rows WHERE name IN ({places})", names))

    def write(self, rows: Mapping[bytes, bytes]) -> None:
        """Store these rows, unless another writer was quicker."""
        with self._connection() as connection:
            connection.executemany("INSERT OR IGNORE INTO rows VALUES (?, ?)", rows.items())

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        """Open the file for one transaction, so that no connection is shared between threads."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(self.path, timeout=SECONDS_TO_WAIT)) as connection, connection:
                connection.execute("CREATE TABLE IF NOT EXISTS rows (name BLOB PRIMARY KEY, content BLOB)")
                yield connection
        except sqlite3.DatabaseError as error:
            raise DiscrelError(
                f"Cannot use the cached vectors in {self.path}: {error}. Delete the file to have them remade."
            ) from error
