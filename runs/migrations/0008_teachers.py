from django.db import migrations, models

COUNTS = {"teacher": 0, "judged": 0}


def add_counts(apps, schema_editor):
    for run in apps.get_model("runs", "Run").objects.using(schema_editor.connection.alias).only("settings"):
        run.settings = COUNTS | run.settings
        run.save(update_fields=["settings"])


class Migration(migrations.Migration):
    dependencies = [("runs", "0007_seeds_job")]

    operations = [
        migrations.RenameField("guidance", "words", "confirmed"),
        migrations.AddField("guidance", "teacher", models.JSONField(default=list)),
        migrations.AddField("guidance", "judged", models.JSONField(default=dict)),
        migrations.AddField(
            "guidance",
            "lexicon",
            models.BigIntegerField(
                null=True, help_text="The id of the teacher's version, which may be gone."
            ),
        ),
        migrations.AddField("guidance", "is_teacher_private", models.BooleanField(default=False)),
        migrations.AddField(
            "run",
            "encoder",
            models.TextField(blank=True, help_text="The model that said what its words mean."),
        ),
        migrations.AddField(
            "run",
            "teacher",
            models.TextField(blank=True, help_text="What its method learned from, if it has a teacher."),
        ),
        migrations.AlterField(
            "run",
            "settings",
            models.JSONField(
                help_text="`confirmed`, `teacher` and `judged` are counts, since those words may be a study's own."
            ),
        ),
        migrations.RunPython(add_counts, migrations.RunPython.noop),
    ]
