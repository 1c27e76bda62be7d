"""Work that every app would repeat, done once for each test process. It is half of a typical server test."""

import gc
import shutil
from contextlib import closing

import pytest
from jinja2 import BytecodeCache

from server.runtime.settings import Settings
from server.storage.database import Database
from server.storage.migrate import migrate


def pytest_collection_finish():
    """What is loaded by now lives for good, so the garbage collector need not go through it again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


class _CompiledTemplates(BytecodeCache):
    def __init__(self):
        self._code = {}

    def load_bytecode(self, bucket):
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self._code[bucket.key, bucket.checksum] = bucket.code


@pytest.fixture(scope="session")
def compiled_templates():
    return _CompiledTemplates()


@pytest.fixture(scope="session")
def migrated_postgres(cluster, tmp_path_factory):
    url = cluster.new_database()
    with closing(Database(Settings(tmp_path_factory.mktemp("unused"), url))) as database:
        migrate(database)
    return url


@pytest.fixture(scope="session")
def lay_empty_database(tmp_path_factory):
    """Gives a data folder that does not exist yet a copy of a migrated SQLite database."""
    original = tmp_path_factory.mktemp("migrated")
    with closing(Database(Settings(original))) as database:
        migrate(database)

    def lay(settings):
        if not settings.database_url and not settings.data_dir.exists():
            shutil.copytree(original, settings.data_dir)

    return lay
