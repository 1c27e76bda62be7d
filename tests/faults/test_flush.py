"""The real server's system calls show that no reply leaves while a write to SQLite's log is unflushed."""

import re
import sys

import pytest

from tests.support.classroom import Teacher
from tests.support.remote import Remote
from tests.support.server import ROOT, Server
from tests.support.web import Visitor

CALLS = "trace=pwrite64,write,writev,sendto,sendmsg,fsync,fdatasync"
# Upkeep is put off, as its writes are no request's.
SERVE = """
import sys
sys.path.insert(0, {root!r})
import app
from server.storage import write_ahead_log
from server.upkeep import chores
chores.LOOK_EVERY = 3600
if {forgets_to_flush}:
    write_ahead_log._reach_the_disk = lambda descriptor: None
app.main()
"""


def replies_after_writes(trace):
    """For each reply that followed a write to the log, whether a flush had begun and ended in between."""
    written = flushed = answered = 0
    flushing = {}
    for line in trace.splitlines():
        thread, _, call = line.partition(" ")
        if re.match(r"\s*p?write\w*\(\d+<[^>]*-wal>", call):
            written += 1
        elif re.match(r"\s*f(data)?sync\(\d+<[^>]*-wal>", call):
            flushing[thread] = written
        elif '"HTTP/1.1 ' in call and written > answered:
            answered = written
            yield flushed == written
        if thread in flushing and call.endswith("= 0"):
            flushed = max(flushed, flushing.pop(thread))


@pytest.mark.slow
@pytest.mark.parametrize("forgets_to_flush", [False, True], ids=["as it is", "with a planted fault"])
def test_a_move_is_on_the_disk_before_its_reply_is_sent(strace, tmp_path, forgets_to_flush):
    trace = tmp_path / "trace"
    program = SERVE.format(root=str(ROOT), forgets_to_flush=forgets_to_flush)
    command = (strace, "-f", "--seccomp-bpf", "-y", "-e", CALLS, "-o", trace, sys.executable, "-c", program)
    with Server(tmp_path / "data", command=command) as server:
        player = Visitor(Remote(server.port))
        for _ in range(3):  # These are done in batches on the event loop, and opening a class in a thread.
            player.reach_decision("/play/booth")
            assert player.move().grades
        Teacher(Remote(server.port)).open_class()
    flushed = list(replies_after_writes(trace.read_text()))
    assert len(flushed) >= 5
    assert all(flushed) is not forgets_to_flush
