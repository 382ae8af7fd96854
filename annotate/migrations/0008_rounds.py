import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("annotate", "0007_frames_and_versions"),
    ]

    operations = [
        migrations.AddField(
            model_name="study",
            name="budget",
            field=models.PositiveIntegerField(
                blank=True,
                default=0,
                help_text="They come in rounds, each chosen by the labels so far and mixed with distractors.",
                validators=[django.core.validators.MaxValueValidator(10000)],
                verbose_name="keep looking, for up to this many more words",
            ),
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("words", models.JSONField()),
                (
                    "taught_by",
                    models.PositiveIntegerField(
                        help_text="How many words had a label when these were chosen."
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rounds",
                        to="annotate.study",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
                "constraints": [models.UniqueConstraint(fields=("study", "number"), name="dealt_once")],
            },
        ),
    ]
