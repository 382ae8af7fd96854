"""A full disk during an upload, indexing, a run and labelling. Needs root, to mount a small tmpfs.

Usage: python -m benchmarks.crashes_disk

DELEARN_TEST_DATABASE_URL and DELEARN_TEST_BROKER_URL choose the stack. The disk is the data folder's.
"""

import os
import shutil
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support import trials
from tests.support.lab import Lab, wait_until
from tests.support.text import corpus_text

FULL = "data is full"


@contextmanager
def small_disk():
    with TemporaryDirectory() as folder:
        disk = Path(folder, "data")
        disk.mkdir()
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=200m", "tmpfs", disk], check=True)
        try:
            yield disk
        finally:
            subprocess.run(["umount", "--lazy", disk], check=True)


@contextmanager
def filled(disk, room=0):
    with (disk / "filler").open("wb", buffering=0) as filler:
        os.posix_fallocate(filler.fileno(), 0, shutil.disk_usage(disk).free - room)
    yield
    (disk / "filler").unlink()


def outcome(admin, path):
    """What the page says while the disk is full."""
    wait_until(lambda: FULL in admin.get(f"/{path}").text or admin.api("GET", path)["status"] == "done")
    with suppress(AssertionError):
        admin.finished(path, 10)
    status = admin.api("GET", path)["status"]
    assert status == "done" or FULL in admin.get(f"/{path}").text
    return {"done": "done", "failed": "failed, naming the disk"}.get(status, "held up, naming the disk")


def recover(admin, path):
    if admin.finished(path)["status"] == "failed":
        admin.api("POST", f"{path}retry/")
    return trials.done(admin, path)


def main():
    text, settings = corpus_text(150_000).encode(), trials.SMALL_RUN | {"iterations": 20}
    with small_disk() as disk, Lab(disk.parent, DELEARN_LEASE_SECONDS="4") as lab:
        lab.start("--no-worker")
        admin, worker = lab.create_admin(), lab.worker()
        first = trials.launch(admin, trials.done(admin, trials.upload(admin, text)), **settings)
        expected = trials.rankings(admin, first)

        def interrupted(name, room, begin):
            nonlocal worker
            worker.terminate()
            worker.wait()
            path = begin()
            with filled(disk, room):
                worker = lab.spawn("worker")
                print(f"{name} with {room:,} bytes free: {outcome(admin, path)}", flush=True)
            return recover(admin, path)

        for room in 0, 2**20, 10 * 2**20:
            with filled(disk, room):
                answer = admin.post("/api/corpora/", data={"language": "en"}, files={"files": text})
            assert answer.status_code == 507 and FULL in answer.text, answer.text
            print(f"upload with {room:,} bytes free: refused, naming the disk")
            corpus = interrupted("indexing", room, lambda: trials.upload(admin, text))
            run = interrupted("run", room, lambda corpus=corpus: trials.launch(admin, corpus, **settings))
            assert trials.rankings(admin, run) == expected
            print("  with room again: the same rankings")

        with trials.labelling(lab, *trials.open_study(admin, first, 5)) as crowd:
            with filled(disk, 2**18), suppress(AssertionError):
                wait_until(lambda: all(each.errors for each in crowd), 60)
            before = len(crowd[0].acknowledged)
            wait_until(lambda: len(crowd[0].acknowledged) > before + 10)
        count, faults = trials.tally(lab, crowd)
        print(f"labelling: {count:,} acknowledged; {faults}")
        assert {status for each in crowd for status in each.errors} <= {507}
        assert not any((faults | {"errors": 0}).values())


if __name__ == "__main__":
    main()
