import django.db.models.deletion
from django.db import migrations, models


def move_words_out(apps, schema_editor):
    alias = schema_editor.connection.alias
    for run in apps.get_model("runs", "Run").objects.using(alias).only("settings"):
        words = run.settings["confirmed"]
        apps.get_model("runs", "Guidance").objects.using(alias).create(run=run, words=words)
        run.settings["confirmed"] = len(words)
        run.save(update_fields=["settings"])


def move_words_back(apps, schema_editor):
    alias = schema_editor.connection.alias
    for guidance in apps.get_model("runs", "Guidance").objects.using(alias).select_related("run"):
        guidance.run.settings["confirmed"] = guidance.words
        guidance.run.save(update_fields=["settings"])


class Migration(migrations.Migration):
    dependencies = [("runs", "0004_how_files_are_read")]

    operations = [
        migrations.CreateModel(
            name="Guidance",
            fields=[
                (
                    "run",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="runs.run",
                    ),
                ),
                ("words", models.JSONField()),
            ],
        ),
        migrations.AlterField(
            model_name="run",
            name="settings",
            field=models.JSONField(help_text="`confirmed` is a count, since those words are a study's own."),
        ),
        migrations.RunPython(move_words_out, move_words_back),
    ]
