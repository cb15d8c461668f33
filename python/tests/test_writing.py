import errno
import os
import random
import signal
import stat
import subprocess
import sys

import pytest
from support import again, fresh

import savegraph
from savegraph import _atomic

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files and signals")


@pytest.fixture
def slot(tmp_path):
    path = tmp_path / "slot one.sav"
    fresh().write(path)
    return path


def named(name):
    save = fresh()
    save.root.name = name
    return save


def test_packing_and_summary_are_kept(slot):
    save = fresh()
    save.summary["title"], save.thumbnail = "Day 12", b""
    again(save, packed=True).write(slot)
    loaded = savegraph.load(slot)
    assert (loaded.packed, loaded.summary, loaded.thumbnail) == (True, {"title": "Day 12"}, b"")
    save.summary["day"] = 12
    with pytest.raises(savegraph.InvalidValueError, match=r"summary\['day'\]"):
        save.write(slot)


@pytest.mark.parametrize("blob", [bytes(1_000_000), random.Random(1).randbytes(100_000)], ids=len)
def test_a_packed_file_inflates_in_pieces(blob):
    save = fresh()
    save.root.blob = blob
    assert again(save, packed=True).root.blob == blob


@posix
def test_a_link_and_permissions_survive(slot):
    link = slot.with_name("link.sav")
    link.symlink_to(slot.name)
    slot.chmod(0o640)
    named("new").write(link)
    assert link.is_symlink() and stat.S_IMODE(slot.stat().st_mode) == 0o640
    assert savegraph.load(slot).root.name == "new"


@pytest.mark.skipif(sys.platform != "linux", reason="the ACLs of Linux")
def test_an_acl_survives(slot):
    # user::rw-, user:12345:rw-, group::---, mask::rw-, other::---
    acl = bytes.fromhex(
        "0200000001000600ffffffff020006003930000004000000ffffffff10000600ffffffff20000000ffffffff"
    )
    os.setxattr(slot, "system.posix_acl_access", acl)
    named("new").write(slot)
    assert os.getxattr(slot, "system.posix_acl_access") == acl


@posix
def test_the_file_is_synced_before_the_rename_and_the_folder_after(slot, monkeypatch):
    calls, replace = [], os.replace
    monkeypatch.setattr(os, "fsync", lambda fd: calls.append(stat.S_IFMT(os.fstat(fd).st_mode)))
    monkeypatch.setattr(os, "replace", lambda *args: calls.append(replace(*args)))
    named("new").write(slot)
    assert calls == [stat.S_IFREG, None, stat.S_IFDIR]


@posix
def test_the_file_is_synced_again_where_its_folder_cannot_be(slot, monkeypatch):
    synced = []

    def drive(descriptor):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            raise OSError(errno.EINVAL, "Das Argument ist ungültig")
        synced.append(savegraph.load(slot).root.name)

    monkeypatch.setattr(os, "fsync", drive)
    named("new").write(slot)
    assert synced == ["", "new"]


def test_equal_strings_are_stored_once_and_a_diagonal_is_saved(slot):
    save = fresh()
    save.root.counts = {i << 32 | i: f"{i % 5000:0300}" for i in range(20_000)}
    save.write(slot)
    assert slot.stat().st_size < 5000 * 312 + 20_000 * 12 + 10_000
    counts = savegraph.load(slot).root.counts
    assert len(counts) == 20_000 and len({id(text) for text in counts.values()}) == 5000


@pytest.mark.parametrize("call", ["open", "fsync", "replace"])
def test_a_failed_call_leaves_the_old_file_and_nothing_else(slot, monkeypatch, call):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    old = slot.read_bytes()
    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(os, call, fail)
        named("new").write(slot)
    assert slot.read_bytes() == old and os.listdir(slot.parent) == [slot.name]


@pytest.mark.parametrize(("refusals", "expected"), [(3, "new"), (1000, "")])
def test_a_refused_rename_is_tried_again_but_not_for_ever(slot, monkeypatch, refusals, expected):
    pauses, replace = [], os.replace

    def reluctant(*args):
        if len(pauses) < refusals:
            raise PermissionError("in use")
        replace(*args)

    monkeypatch.setattr(os, "replace", reluctant)
    monkeypatch.setattr(_atomic.time, "sleep", pauses.append)
    try:
        named("new").write(slot)
    except PermissionError:
        assert not expected and sum(pauses) < 5
    assert savegraph.load(slot).root.name == expected and os.listdir(slot.parent) == [slot.name]


@posix
def test_the_temp_file_of_a_killed_writer_goes_with_the_next_write(slot):
    script = f"""import os, savegraph
os.fsync = lambda _: os.kill(os.getpid(), {signal.SIGKILL:d})
savegraph.load({str(slot)!r}).write({str(slot)!r}, packed=True)"""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    assert subprocess.run([sys.executable, "-c", script], env=environment).returncode == -9
    assert not savegraph.load(slot).packed and len(os.listdir(slot.parent)) == 2
    named("new").write(slot)
    assert os.listdir(slot.parent) == [slot.name]


def test_the_temp_file_of_a_running_writer_is_left_alone(slot, monkeypatch):
    replace = os.replace

    def interrupted(*args):
        monkeypatch.setattr(os, "replace", replace)
        named("inner").write(slot)
        replace(*args)

    monkeypatch.setattr(os, "replace", interrupted)
    named("outer").write(slot)
    assert savegraph.load(slot).root.name == "outer"


def test_only_a_regular_file_is_replaced(tmp_path):
    with pytest.raises(OSError, match="Not a regular file"):
        fresh().write(tmp_path)
