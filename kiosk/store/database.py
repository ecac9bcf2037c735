"""One data folder's SQLite file and key: opening, transactions and small sealed notes."""

from __future__ import annotations

import json
import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, QueuePool, bindparam, create_engine, select

from kiosk.domain.errors import StoreError
from kiosk.domain.people import new_id
from kiosk.store import folder, migrations
from kiosk.store.cipher import KEY_BYTES, BrokenSealError, Cipher
from kiosk.store.faults import DAMAGED, READ_ONLY, RESTORE, explained
from kiosk.store.schema import notes

BUSY_SECONDS = 20
KEPT_CONNECTIONS = 5
"""One for each thread of a terminal that uses the store. Any more are closed after use."""
REWRITE_BELOW_BYTES = 32 << 20
"""A larger file takes too long to rewrite whole while a door may be waiting to log."""

# SQLite zeroes a row that it deletes, but not a copy left behind when it once moved that row.
# Pictures are long, and their ends, with the nonce, lie in pages that never move.
_REWRITE_SHORT_ROWS = """
    PRAGMA foreign_keys = OFF;
    BEGIN IMMEDIATE;
    CREATE TEMP TABLE kept_people AS SELECT * FROM people;
    DELETE FROM people;
    INSERT INTO people SELECT * FROM kept_people;
    DROP TABLE kept_people;
    CREATE TEMP TABLE kept_templates AS SELECT * FROM templates;
    DELETE FROM templates;
    INSERT INTO templates SELECT * FROM kept_templates;
    COMMIT;
"""
_GET_NOTE = select(notes.c.sealed).where(notes.c.name == bindparam("name"))
_SET_NOTE = notes.insert().prefix_with("OR REPLACE")


class Database:
    cipher: Cipher
    terminal_id: str

    def __init__(self, data_dir: Path) -> None:
        self.data_dir = data_dir
        self.path = data_dir / folder.DATABASE
        self._thread = threading.local()
        self._writing = threading.RLock()
        self._watching = threading.Lock()
        self._closed = False
        self._engine = create_engine(
            "sqlite://",
            creator=self.connect,
            poolclass=QueuePool,
            pool_size=KEPT_CONNECTIONS,
            pool_use_lifo=True,  # The connection with the warm cache.
            max_overflow=-1,
            hide_parameters=True,
        )
        with explained(data_dir), ExitStack() as held:
            folder.make_private(data_dir)
            busy = f"Another program is restoring or upgrading {data_dir}. Try again in a moment."
            in_use = folder.Lock(data_dir, folder.IN_USE, busy, shared=True, wait=BUSY_SECONDS)
            held.callback(in_use.close)
            held.callback(self._engine.dispose)
            with closing(folder.Lock(data_dir, "opening", busy, wait=BUSY_SECONDS)):
                folder.finish_restore(data_dir)
                self._prepare()
            self._fill_pool()
            self._watcher = held.enter_context(closing(self.connect()))
            self._held = held.pop_all()

    def connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self.path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        try:
            connection.executescript(
                "PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON;"
                "PRAGMA journal_size_limit = 8000000;"
            )
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def close(self) -> None:
        with self._writing, self._watching:
            self._closed = True
            self._held.close()

    def read(self) -> AbstractContextManager[Connection]:
        """A consistent view. Keep it short: erasure waits for readers."""
        return self._transaction("BEGIN")

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """All or nothing, and on disk at the end. A nested call joins the outer one."""
        with self._writing, self._transaction("BEGIN IMMEDIATE") as connection:
            yield connection

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        if outer := getattr(self._thread, "connection", None):
            yield outer
            return
        if self._closed:
            raise StoreError(f"The database in {self.data_dir} has been closed.")
        with explained(self.data_dir), self._engine.connect() as connection:
            connection.exec_driver_sql(begin)
            self._thread.connection = connection
            try:
                yield connection
                connection.commit()
            finally:
                self._thread.connection = None

    def pulse(self) -> tuple[int, float]:
        """The revision and the newest record's time, fast enough for every frame."""
        with explained(self.data_dir), self._watching:
            rows = self._watcher.execute("SELECT revision, latest_time FROM pulse").fetchall()
        if not rows:
            raise StoreError(DAMAGED.format(self.data_dir))
        return rows[0][0], rows[0][1]

    def note(self, name: str, default: Any = None) -> Any:
        with self.read() as connection:
            sealed = connection.scalar(_GET_NOTE, {"name": name})
        return default if sealed is None else json.loads(self.cipher.unseal(sealed, f"note {name}"))

    def set_note(self, name: str, value: Any) -> None:
        sealed = self.cipher.seal(json.dumps(value).encode(), f"note {name}")
        with self.write() as connection:
            connection.execute(_SET_NOTE, {"name": name, "sealed": sealed})

    def scrub(self) -> None:
        """Clears what an erasure left in the write-ahead log and in the slack of pages.

        Whoever erases sets the note `unscrubbed`. It stays set while another program's reading
        holds the log, so that a later call finishes the job.
        """
        if getattr(self._thread, "connection", None) or not self.note("unscrubbed"):
            return
        with self._writing, explained(self.data_dir), closing(self.connect()) as connection:
            erasure = self.note("unscrubbed")
            connection.execute("PRAGMA temp_store = MEMORY")
            is_small = self.path.stat().st_size < REWRITE_BELOW_BYTES
            connection.executescript("VACUUM" if is_small else _REWRITE_SHORT_ROWS)
            connection.execute("PRAGMA busy_timeout = 2000")
            blocked, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            with self.write():
                if not blocked and self.note("unscrubbed") == erasure:
                    self.set_note("unscrubbed", None)

    def check(self) -> None:
        """Reads the whole file, and raises if its structure is damaged."""
        with self.read() as connection:
            if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                raise StoreError(DAMAGED.format(self.data_dir))

    def _fill_pool(self) -> None:
        """Opens the files now, so that a terminal holds as many after a year as at its start."""
        with ExitStack() as opened:
            for _ in range(KEPT_CONNECTIONS):
                migrations.version(opened.enter_context(self._engine.connect()))

    def _prepare(self) -> None:
        # A new key gets its name only once its database is committed. So a key with no database
        # means that data was lost, and is never taken for a first start.
        key = self.data_dir / folder.KEY
        draft = key.with_suffix(".new-key")
        if not self.path.exists():  # Closing a handle on it would drop this process's locks.
            self.path.touch(mode=0o600)
        if not os.access(self.path, os.W_OK):
            raise StoreError(READ_ONLY.format(self.path))
        with self.read() as connection:
            version = migrations.version(connection)
        if version > len(migrations.STEPS):
            raise StoreError(f"{self.path} is from a newer version of Face Kiosk. Install that.")
        if version == 0:
            if key.exists():
                raise StoreError(f"The database {self.path} is missing or empty. {RESTORE}")
            folder.write_private(draft, os.urandom(KEY_BYTES))
        try:
            self.cipher = Cipher((draft if draft.exists() else key).read_bytes())
        except FileNotFoundError:
            raise StoreError(
                f"The key {key} is missing, and faces cannot be read without it. "
                f"Put it back if you have it. Otherwise: {RESTORE}"
            ) from None
        if version < len(migrations.STEPS):
            self._upgrade()
        if draft.exists():
            draft.replace(key)
            folder.flush_folder(self.data_dir)
        try:
            self.terminal_id = self.note("terminal_id")
        except BrokenSealError:
            raise StoreError(
                f"The key {key} is damaged or belongs to another database. {RESTORE}"
            ) from None
        if not self.terminal_id:
            raise StoreError(DAMAGED.format(self.data_dir))

    def _upgrade(self) -> None:
        # The pool holds this one connection so far, so the transaction below runs on it.
        with self._engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        with self.write() as connection:
            is_new = migrations.version(connection) == 0
            migrations.upgrade(connection)
            if is_new:
                self.set_note("terminal_id", new_id())
                self.set_note("clock", [time.time(), time.monotonic()])
                self.set_note("log_start", [0, ""])
                self.set_note("log_end", [0, ""])
        self._engine.dispose()
