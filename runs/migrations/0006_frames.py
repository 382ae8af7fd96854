from django.db import migrations, models


def ask_for_no_frames(apps, schema_editor):
    """So that a run that waits, or is retried, ranks the words that it was launched to rank."""
    for run in apps.get_model("runs", "Run").objects.using(schema_editor.connection.alias).only("settings"):
        run.settings.setdefault("frames", 0)
        run.save(update_fields=["settings"])


class Migration(migrations.Migration):
    dependencies = [
        ("runs", "0005_guidance"),
    ]

    operations = [
        migrations.AddField(
            model_name="job",
            name="activity",
            field=models.TextField(blank=True, help_text="What it is doing now, if that takes long."),
        ),
        migrations.AddField(
            model_name="run",
            name="parser",
            field=models.TextField(blank=True, help_text="The parser that its frames came from."),
        ),
        migrations.AddField(
            model_name="run",
            name="parser_licence",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="run",
            name="parser_notice",
            field=models.TextField(blank=True, help_text="Why its frames came from no parser."),
        ),
        migrations.RunPython(ask_for_no_frames, migrations.RunPython.noop),
    ]
