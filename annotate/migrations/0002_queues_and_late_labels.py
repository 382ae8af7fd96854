import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("annotate", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="LateLabel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "was_made_in_time",
                    models.BooleanField(help_text="Before the card was locked, by the sender's word."),
                ),
                ("counts", models.BooleanField(help_text="Null until a member decides.", null=True)),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Queue",
            fields=[
                (
                    "annotator",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="annotate.annotator",
                    ),
                ),
                ("item_ids", models.BinaryField(help_text="Four bytes each, little-endian.")),
            ],
        ),
        migrations.AddField(
            model_name="card",
            name="locked_at",
            field=models.BigIntegerField(help_text="A label that arrives after this is late.", null=True),
        ),
        migrations.AddField(
            model_name="card",
            name="retest",
            field=models.JSONField(
                help_text="Of an answered repeat: the word's label until then, and the first answer.",
                null=True,
            ),
        ),
        migrations.AddIndex(
            model_name="card",
            index=models.Index(fields=["annotator", "label", "locked_at", "position"], name="next_cards"),
        ),
        migrations.AddField(
            model_name="latelabel",
            name="judgment",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT, related_name="lateness", to="annotate.judgment"
            ),
        ),
    ]
