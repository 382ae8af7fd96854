"""A database's rows as JSON Lines, in a form that SQLite and PostgreSQL share.

Models come from the migrations that the rows were stored under, never from today's code, so rows can be
read before an upgrade's migrations have run, and loaded long after.
"""

import json
from base64 import b64encode
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import IO, Any

from django.apps.registry import Apps
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from delearn.errors import InputError

Migrations = list[tuple[str, str]]

BATCH = 500
# Migrating or running a worker fills these, so they can have rows in a lab that nobody has used.
BOOKKEEPING = {"auth_permission", "django_content_type", "runs_worker"}
# Their rows would let whoever reads a backup act as a signed-in browser, so none is written or loaded.
LEFT_OUT = {"django_session", "submissions_submission"}


def models_at(migrations: Migrations) -> Apps:
    loader = MigrationLoader(None, replace_migrations=False)
    return loader.project_state([key for key in migrations if key in loader.graph.nodes]).apps


def tables(apps: Apps) -> dict[str, type[Model]]:
    return {model._meta.db_table: model for model in apps.get_models(include_auto_created=True)}


def kept_tables(apps: Apps) -> dict[str, type[Model]]:
    return {table: model for table, model in tables(apps).items() if table not in LEFT_OUT}


def execute(statement: str, *parameters: Any) -> Any:
    """The first value of the result, if there is one."""
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters or None)
        row = cursor.fetchone() if cursor.description else None
    return row[0] if row else None


@contextmanager
def snapshot() -> Iterator[None]:
    """Reads inside see one moment, and hold up no writer. On SQLite, `atomic` would take the write lock."""
    execute("BEGIN DEFERRED" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ")
    try:
        yield
    finally:
        execute("ROLLBACK")


def as_text(value: object) -> str:
    """What the field's `to_python` reads back. Django's own encoder would cut times to milliseconds."""
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def dump(model: type[Model], file: IO[bytes]) -> dict[str, Any]:
    """Write a table's rows, and return what `load` needs besides."""
    columns = [field.attname for field in model._meta.concrete_fields]
    count = 0
    for row in model._base_manager.order_by("pk").values_list(*columns).iterator(BATCH):
        file.write(json.dumps(row, default=as_text, separators=(",", ":")).encode() + b"\n")
        count += 1
    return {"columns": columns, "rows": count, "last_id": last_id(model)}


def load(
    model: type[Model], lines: Iterable[bytes], columns: list[str], rows: int, last_id: int | None
) -> None:
    fields = {field.attname: field for field in model._meta.concrete_fields}
    for field in fields.values():
        vars(field).update(auto_now=False, auto_now_add=False)  # or saving would replace the stored times

    def parse(line: bytes) -> Model:
        values = zip(columns, json.loads(line), strict=True)
        return model(**{name: fields[name].to_python(value) for name, value in values})

    parsed = map(parse, lines)
    while batch := list(islice(parsed, BATCH)):
        model._base_manager.bulk_create(batch)
    if model._base_manager.count() != rows:
        raise ValueError(f"{model._meta.db_table} should have {rows} rows")
    if last_id:
        set_last_id(model, last_id)


def last_id(model: type[Model]) -> int | None:
    """Deleted rows' ids must stay used: a new study would inherit the log of the one whose id it took."""
    table, key = model._meta.db_table, model._meta.pk.column
    if connection.vendor == "sqlite":
        return execute("SELECT seq FROM sqlite_sequence WHERE name = %s", table)
    return execute("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", table, key)


def set_last_id(model: type[Model], value: int) -> None:
    table, key = model._meta.db_table, model._meta.pk.column
    if connection.vendor == "sqlite":
        execute("DELETE FROM sqlite_sequence WHERE name = %s", table)
        execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", table, value)
    else:
        execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", table, key, value)


def drop_unused_tables() -> None:
    recorder = MigrationRecorder(connection)
    present = tables(models_at(sorted(recorder.applied_migrations())))
    if any(present[table]._base_manager.exists() for table in present.keys() - BOOKKEEPING - LEFT_OUT):
        raise InputError(
            "this lab already holds data, which restore never overwrites; "
            "set DELEARN_DATA_DIR to a new folder and, on PostgreSQL, DATABASE_URL to a new database"
        )
    for table in present:
        execute(connection.SchemaEditorClass.sql_delete_table % {"table": connection.ops.quote_name(table)})
    if recorder.has_table():
        recorder.flush()


@contextmanager
def new_tables(migrations: Migrations) -> Iterator[dict[str, type[Model]]]:
    """Empty tables as these migrations make them, in a transaction: an error undoes everything."""
    with connection.constraint_checks_disabled(), transaction.atomic():
        drop_unused_tables()
        executor = MigrationExecutor(connection)
        executor.loader = MigrationLoader(connection, replace_migrations=False)
        everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
        plan = [(each, False) for each, _ in everything if (each.app_label, each.name) in migrations]
        executor.migrate(None, plan)
        made = kept_tables(models_at(migrations))
        for table in made:
            execute(f"DELETE FROM {connection.ops.quote_name(table)}")  # rows that migrations put there
        connection.check_constraints()  # which also defers again those that migrations made immediate
        yield made
