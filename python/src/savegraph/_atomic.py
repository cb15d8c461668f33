"""Replaces a file so that a crash leaves the old or the new one, whole."""

import errno
import os
import re
import secrets
import stat
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

if sys.platform != "win32":
    import fcntl

_TEMP = re.compile(r"\.savegraph-[0-9a-f]{16}\.part")
_ACL = "system.posix_acl_access"
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0)


def replace_file(path: str | os.PathLike[str], data: memoryview) -> None:
    target = Path(os.path.realpath(path))
    try:
        old = target.stat()
    except FileNotFoundError:
        old = None
    if old and not stat.S_ISREG(old.st_mode):
        raise OSError(errno.EINVAL, "Not a regular file", os.fspath(path))
    _sweep(target.parent)
    temp, file = _create(target.parent, 0o600 if old else 0o666)
    try:
        # The lock outlives the file's checked close through a second descriptor.
        with file, _keep_lock(file):
            file.write(data)
            file.flush()
            if old:
                _copy_permissions(target, old, file.fileno())
            _sync(file.fileno())
            file.close()
            _rename(temp, target)
    except BaseException:
        with suppress(OSError):
            temp.unlink()
        raise
    if not _sync_folder(target.parent):
        _sync_renamed(target)


def _create(folder: Path, mode: int) -> tuple[Path, BinaryIO]:
    """A new temp file, locked so that other writers can tell it from an abandoned one."""
    while True:
        temp = folder / f".savegraph-{secrets.token_hex(8)}.part"
        file = open(temp, "xb", opener=lambda name, flags: os.open(name, flags, mode))  # noqa: SIM115
        if sys.platform != "win32":
            with suppress(OSError):  # Where locks do not work, nothing is swept either.
                fcntl.flock(file, fcntl.LOCK_EX)
        if temp.exists():
            return temp, file
        file.close()  # Another writer swept it before it was locked.


def _keep_lock(file: BinaryIO) -> BinaryIO:
    # Windows renames no open file, and needs no lock: it deletes no open file either.
    return file if sys.platform == "win32" else open(os.dup(file.fileno()), "wb")


def _sweep(folder: Path) -> None:
    """Deletes the temp files of writers that were killed."""
    with suppress(PermissionError):
        for name in filter(_TEMP.fullmatch, os.listdir(folder)):
            temp = folder / name
            with suppress(OSError):
                if sys.platform == "win32":
                    if time.time() - temp.stat().st_mtime > 60:
                        temp.unlink()
                elif temp.is_file():
                    with temp.open("rb") as file:
                        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                        temp.unlink()


def _copy_permissions(target: Path, old: os.stat_result, descriptor: int) -> None:
    if sys.platform != "win32":
        # Only root may give a file away, and some file systems have no owners or modes.
        for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
            with suppress(OSError):
                os.fchown(descriptor, owner, group)
        _copy_acl(target, descriptor)
        now = os.fstat(descriptor)
        # If the writer is not in the file's group, its own must not gain that group's rights.
        mode = old.st_mode if now.st_gid == old.st_gid else old.st_mode & ~stat.S_IRWXG
        if now.st_mode != mode:
            os.fchmod(descriptor, stat.S_IMODE(mode))


def _copy_acl(target: Path, descriptor: int) -> None:
    """With an ACL, the group's bits are only its mask. Alone they would go to the group."""
    if sys.platform == "linux":
        try:
            acl = os.getxattr(target, _ACL)
        except OSError as error:
            if error.errno not in (errno.ENODATA, errno.ENOTSUP, errno.ENOENT):
                raise
        else:
            os.setxattr(descriptor, _ACL, acl)


def _rename(temp: Path, target: Path) -> None:
    for pause in _PAUSES:
        try:
            return os.replace(temp, target)
        except PermissionError:  # A virus scanner or an indexer holds the file for a moment.
            time.sleep(pause)
    return os.replace(temp, target)


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # There fsync stops at the drive's cache.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _sync_folder(folder: Path) -> bool:
    """Returns False where folders cannot be synced."""
    try:
        descriptor = os.open(folder, os.O_RDONLY)
    except PermissionError:  # Windows, or a folder that may be written but not listed.
        return False
    try:
        _sync(descriptor)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):
            raise
        return False
    finally:
        os.close(descriptor)
    return True


def _sync_renamed(target: Path) -> None:
    """Windows does not write a rename through, but a sync of the file writes its metadata."""
    with suppress(PermissionError, FileNotFoundError), target.open("r+b") as file:
        _sync(file.fileno())
