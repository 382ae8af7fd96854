from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations


def rename_backend(apps, schema_editor):
    """A session names its backend by path. An annotator who is signed out may have labels left to send."""
    store = SessionStore()
    for session in apps.get_model("sessions", "Session").objects.all():
        if BACKEND_SESSION_KEY in (data := store.decode(session.session_data)):
            session.session_data = store.encode(
                data | {BACKEND_SESSION_KEY: "delearn_base.accounts.backends.Backend"}
            )
            session.save()


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_salts"), ("sessions", "0001_initial")]

    operations = [migrations.RunPython(rename_backend)]
