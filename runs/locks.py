from django.db.models import Model

from delearn.errors import InputError


def lock(*rows: Model) -> None:
    """Keep these rows until the transaction ends, or refuse if one is gone.

    Call it before deleting a row, and before storing anything that points to it. Whoever comes second
    then sees what the first did, where they would otherwise break a foreign key.
    """
    for row in sorted(set(rows), key=lambda row: (row._meta.label, row.pk)):  # in one order, so no deadlock
        if not row._meta.base_manager.filter(pk=row.pk).select_for_update(no_key=True).exists():
            raise InputError(f"The {row._meta.verbose_name} “{row}” has just been deleted.")
