from django.db import migrations, models


def record_readings(apps, schema_editor):
    """Before the indexes are rebuilt, while each corpus still has the counts that its runs saw."""
    for corpus in apps.get_model("runs", "Corpus").objects.using(schema_editor.connection.alias):
        reading = {
            "language": corpus.language,
            "tokenized": corpus.tokenized,
            "encoding": corpus.encoding,
            "choices": [],
        }
        corpus.runs.update(reading=reading, sentences=corpus.sentences, words=corpus.words)


class Migration(migrations.Migration):
    dependencies = [("runs", "0003_absent_known")]

    operations = [
        migrations.RemoveField(model_name="corpus", name="part_counts"),
        migrations.AddField(
            model_name="corpus",
            name="choices",
            field=models.JSONField(
                default=list, help_text="The formats, columns and lines that were chosen for its files."
            ),
        ),
        migrations.AddField(
            model_name="run",
            name="reading",
            field=models.JSONField(default=dict, help_text="How its corpus was to be read."),
        ),
        migrations.AddField(
            model_name="run",
            name="files",
            field=models.JSONField(
                default=list, help_text="How the corpus's files were read, with those alike as one."
            ),
        ),
        migrations.AddField(
            model_name="run",
            name="sentences",
            field=models.BigIntegerField(help_text="In the text that it read.", null=True),
        ),
        migrations.AddField(
            model_name="run",
            name="words",
            field=models.BigIntegerField(help_text="In the text that it read.", null=True),
        ),
        migrations.RunPython(record_readings, migrations.RunPython.noop),
    ]
