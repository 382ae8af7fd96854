import uuid

import django.db.models.deletion
from django.db import migrations, models


def begin_a_series_for_each(apps, schema_editor):
    lexicons = apps.get_model("annotate", "Lexicon").objects
    for pk in lexicons.values_list("pk", flat=True):
        lexicons.filter(pk=pk).update(series=uuid.uuid4())


class Migration(migrations.Migration):
    dependencies = [("annotate", "0006_longer_annotator_name"), ("runs", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="item",
            name="marks",
            field=models.JSONField(
                help_text="For each sentence, the spans of the frame's own words.", null=True
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="frame",
            field=models.JSONField(
                help_text="Its operator record. Null until a job has found it.", null=True
            ),
        ),
        migrations.AddField(
            model_name="study",
            name="job",
            field=models.OneToOneField(
                help_text="It frames words, and deals rounds.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="runs.job",
            ),
        ),
        migrations.AddField(
            model_name="lexicon",
            name="change",
            field=models.TextField(blank=True, help_text="What this version did to the one before."),
        ),
        migrations.AddField(
            model_name="lexicon", name="version", field=models.PositiveIntegerField(default=1)
        ),
        migrations.AddField(
            model_name="lexicon",
            name="series",
            field=models.UUIDField(default=uuid.uuid4, help_text="Shared by the versions of one lexicon."),
        ),
        migrations.AlterField(
            model_name="lexicon",
            name="operators",
            field=models.JSONField(help_text="Entries, as `delearn.lexicon.Entry` writes them."),
        ),
        migrations.RunPython(begin_a_series_for_each),
        migrations.AddConstraint(
            model_name="lexicon",
            constraint=models.UniqueConstraint(fields=("series", "version"), name="versions_in_one_line"),
        ),
    ]
