import os
import shutil
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest
from sqlalchemy import Column, Text

from kiosk.domain.errors import StoreError
from kiosk.evaluation.stress.made_up import grant
from kiosk.store import Store, migrations
from kiosk.store.database import KEPT_CONNECTIONS
from tests.store.helpers import enrol, names, sql


@pytest.fixture
def folder(store):
    enrol(store)
    store.close()
    return store.data_dir


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("kiosk.*")}


def test_only_the_owner_can_read_the_folder(tmp_path):
    (tmp_path / "open").mkdir(mode=0o755)
    with Store(tmp_path / "open") as store:
        paths = [store.data_dir, *store.data_dir.glob("kiosk.*")]
        assert [path.stat().st_mode & 0o077 for path in paths] == [0] * 5
        with store.database.read() as connection:
            pragmas = ("journal_mode", "synchronous", "secure_delete", "foreign_keys")
            values = [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in pragmas]
    assert values == ["wal", 2, 1, 1]


def test_a_current_database_opens_without_alembic(folder):
    code = (
        "import sys, pathlib, kiosk.store; kiosk.store.Store(pathlib.Path(sys.argv[1]));"
        "sys.exit('alembic' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code, folder], check=False).returncode == 0


def test_a_second_kiosk_is_refused_until_the_first_closes(store):
    store.lock_terminal()
    with Store(store.data_dir) as second:
        with pytest.raises(StoreError, match="Another kiosk is already running"):
            second.lock_terminal()
        store.close()
        second.lock_terminal()


@pytest.mark.parametrize(
    ("name", "replacement", "message"),
    [
        ("kiosk.key", None, "key .* is missing"),
        ("kiosk.key", b"x" * 32, "belongs to another database"),
        ("kiosk.db", b"", "missing or empty"),
        ("kiosk.db", b"not a database" * 500, "is damaged"),
    ],
    ids=["lost key", "wrong key", "empty database", "not a database"],
)
def test_damage_is_named_and_never_taken_for_a_first_start(folder, name, replacement, message):
    (folder / name).unlink() if replacement is None else (folder / name).write_bytes(replacement)
    before = contents(folder)
    with pytest.raises(StoreError, match=message):
        Store(folder)
    assert contents(folder) == before


def test_a_damaged_page_is_named_when_it_is_reached(store, folder):
    ((page,),) = sql(store, "SELECT rootpage FROM sqlite_master WHERE name = 'templates'")
    with store.database.path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    with Store(folder) as damaged:
        with pytest.raises(StoreError, match="is damaged"):
            damaged.templates.changed_since("net", None)
        with pytest.raises(StoreError, match="is damaged"):
            damaged.database.check()


def test_a_full_disk_stores_nothing_and_the_store_recovers(store):
    def limit_pages(count):
        with store.database.read() as connection:
            connection.exec_driver_sql(f"PRAGMA max_page_count = {count}")

    limit_pages(1)
    with pytest.raises(StoreError, match="is full"):
        store.audit.append(grant(None), bytes(100_000))
    limit_pages(1 << 20)
    store.audit.append(grant(None))
    assert (store.audit.verify().records, store.audit.verify().ok) == (1, True)


def test_a_read_only_folder_is_named(folder):
    with tempfile.TemporaryDirectory() as place:
        Path(place).chmod(0o755)
        copy = Path(shutil.copytree(folder, Path(place) / "data"))
        user = os.geteuid()
        owner = user or 65534  # Root can write anywhere.
        for path in [*copy.rglob("*"), copy]:
            os.chown(path, owner, -1)
            path.chmod(0o500 if path.is_dir() else 0o400)
        os.seteuid(owner)
        try:
            with pytest.raises(StoreError, match="Cannot write to"):
                Store(copy)
        finally:
            os.seteuid(user)


def test_a_newer_database_is_left_alone(store, folder):
    sql(store, "PRAGMA user_version = 99")
    with pytest.raises(StoreError, match="newer version"):
        Store(folder)


def test_an_upgrade_that_rebuilds_a_table_keeps_its_children(folder, monkeypatch):
    def rebuild(operations):
        with operations.batch_alter_table("people", recreate="always") as table:
            table.add_column(Column("extra", Text))

    monkeypatch.setattr(migrations, "STEPS", [*migrations.STEPS, rebuild])
    with Store(folder) as store:
        assert len(store.templates.changed_since("net", None).person_ids) == 1


def test_an_upgrade_that_loses_rows_is_undone(folder, monkeypatch):
    with monkeypatch.context() as patch:
        steps = [*migrations.STEPS, lambda operations: operations.execute("DELETE FROM people")]
        patch.setattr(migrations, "STEPS", steps)
        with pytest.raises(StoreError, match="would lose records"):
            Store(folder)
    with Store(folder) as store:
        assert names(store) == ["Ada"]


def test_threads_that_read_at_once_open_no_more_files(folder):
    together = threading.Barrier(KEPT_CONNECTIONS)

    def read(_):
        with store.database.read():
            store.people.count()
            together.wait(10)

    with Store(folder) as store, ThreadPoolExecutor(KEPT_CONNECTIONS) as threads:
        before = psutil.Process().num_fds()
        list(threads.map(read, range(KEPT_CONNECTIONS)))
        assert psutil.Process().num_fds() == before
