"""A whole lab as one zip file: its tables, the corpora's source files and the secret key.

Indexes are left out, since they are rebuilt from the source. So are sessions.
"""

import json
import logging
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, connection
from django.utils import timezone

from delearn import __version__
from delearn.errors import InputError
from delearn_base.accounts import audit
from delearn_site import backup_rows, startup
from runs.models import ACTIVE, Corpus
from runs.services import corpora
from runs.sources import check_source

log = logging.getLogger(__name__)

FORMAT = 1
MANIFEST = "delearn-backup.json"
KEPT_FILE = re.compile(r"secret-key|corpora/[0-9a-f]{32}/source/[0-9]+")
# What zipfile, json and the database raise, depending on which bytes are wrong.
DAMAGE = (
    BadZipFile,
    zlib.error,
    EOFError,
    RuntimeError,
    LookupError,
    TypeError,
    ValueError,
    ValidationError,
    DataError,
    IntegrityError,
)


def flush(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


def write_tables(archive: ZipFile) -> tuple[dict[str, Any], list[Corpus]]:
    """The manifest's entries for the database, and the corpora that it had at that moment."""
    with backup_rows.snapshot():
        migrations, tables = startup.applied_migrations(), {}
        apps = backup_rows.models_at(migrations)
        for table, model in backup_rows.kept_tables(apps).items():
            with archive.open(f"tables/{table}.jsonl", "w", force_zip64=True) as file:
                tables[table] = backup_rows.dump(model, file)
        kept = apps.get_model("runs", "Corpus").objects.filter(is_refused=False)
        saved = [Corpus(**fields) for fields in kept.values("name", "key", "files", "checksum")]
    return {"migrations": migrations, "tables": tables}, saved


def write_files(archive: ZipFile, names: list[str]) -> Iterator[str]:
    for name in names:
        try:
            archive.write(settings.DATA_DIR / name, name)
            yield name
        except FileNotFoundError:  # no reason to leave the labels without a backup
            log.warning("%s is missing from the data folder, and so from the backup", name)


def damage_in(saved: list[Corpus]) -> Iterator[str]:
    for corpus in saved:
        try:
            check_source(corpus)
        except InputError as error:
            yield str(error)


def back_up(path: Path) -> None:
    if not (migrations := startup.applied_migrations()):
        raise InputError(
            f"there is no lab to back up in {settings.DATA_DIR}; check DELEARN_DATA_DIR and DATABASE_URL"
        )
    startup.refuse_newer(migrations)
    if path.exists():
        raise InputError(f"{path} exists already; choose another name")
    if not path.parent.is_dir():
        raise InputError(f"there is no folder {path.parent}")
    with TemporaryDirectory(prefix=".delearn-", dir=path.parent) as scratch:
        draft = Path(scratch, "backup")
        with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            manifest, saved = write_tables(archive)
            sources = [
                f"corpora/{c.key.hex}/source/{number}" for c in saved for number in range(len(c.files))
            ]
            manifest["files"] = list(write_files(archive, ["secret-key", *sources]))
            about = {"format": FORMAT, "version": __version__, "made_at": timezone.now().isoformat()}
            archive.writestr(MANIFEST, json.dumps(about | manifest, indent=1))
        flush(draft)
        draft.rename(path)
    if damage := " ".join(damage_in(saved)):
        raise InputError(f"{path} holds every label, but not every corpus; keep your older backups. {damage}")


@contextmanager
def naming_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except DAMAGE as error:
        cause = str(error).partition("\n")[0]
        raise InputError(
            f"{path.name} is damaged, or is no delearn backup; nothing was changed ({cause})"
        ) from error


def unpack_files(archive: ZipFile, names: list[str], folder: Path) -> None:
    for name in names:
        if not KEPT_FILE.fullmatch(name):
            raise ValueError(f"unexpected file {name!r}")
        flush(Path(archive.extract(name, folder)))


def move_in(names: list[str], folder: Path) -> None:
    # When only the database moves, the files are there already. They are the same: a source never changes.
    present = {corpus.name for corpus in settings.DATA_DIR.glob("corpora/*")}
    if present - {Path(name).parent.parent.name for name in names}:
        raise InputError(
            f"{settings.DATA_DIR} holds corpora that the backup lacks; set DELEARN_DATA_DIR to a new folder"
        )
    for name in names:
        (settings.DATA_DIR / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).replace(settings.DATA_DIR / name)


def restore(path: Path) -> None:
    startup.refuse_newer(startup.applied_migrations())
    with naming_damage(path), ZipFile(path) as archive, TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
        manifest = json.loads(archive.read(MANIFEST))
        if manifest["format"] > FORMAT:
            raise InputError(startup.TOO_NEW)
        migrations = [(app, name) for app, name in manifest["migrations"]]
        startup.refuse_newer(migrations)
        with backup_rows.new_tables(migrations) as tables:
            unpack_files(archive, manifest["files"], Path(scratch))
            for table, model in tables.items():
                with archive.open(f"tables/{table}.jsonl") as lines:
                    backup_rows.load(model, lines, **manifest["tables"][table])
            connection.check_constraints()
            # Files before the commit: after a crash between the two, restoring again simply works.
            move_in(manifest["files"], Path(scratch))
    settings.SECRET_KEY = (settings.DATA_DIR / "secret-key").read_text()
    startup.prepare()
    for corpus in Corpus.objects.filter(job__status__in=ACTIVE):
        corpora.start_indexing(corpus)  # from the beginning, since its finished parts are not in a backup
    audit.record(None, "restored backup", f"made {manifest['made_at'][:19]} UTC")
