from itertools import chain

from django.db import migrations, models

from delearn.corpus import load_profile
from delearn.evaluation.precision import substitutes

MAX_WORD_CHARACTERS = 200


def find_substitutes(apps, schema_editor):
    """A run still holds its deeper words. Those of an imported ranking were never stored."""
    rankings = apps.get_model("annotate", "Ranking").objects.exclude(run=None).select_related("study")
    for ranking in rankings:
        study, run = ranking.study, ranking.run
        judged = set(chain.from_iterable(run.lexicons.exclude(study=study).values_list("judged", flat=True)))
        deeper = [
            each["word"]
            for each in run.iterations.get(number=ranking.iteration).ranking
            if judged.isdisjoint([each["word"], *each["forms"]]) and len(each["word"]) <= MAX_WORD_CHARACTERS
        ]
        lemma = load_profile(run.corpus.language).lemma
        ranking.substitutes = substitutes(list(dict.fromkeys(ranking.words + deeper)), study.top_k, lemma)
        ranking.save(update_fields=["substitutes"])


class Migration(migrations.Migration):
    dependencies = [("annotate", "0004_remove_card_is_locked")]

    operations = [
        migrations.AddField(
            model_name="ranking",
            name="substitutes",
            field=models.JSONField(
                help_text="The deeper words that move up when a lemma takes one place; null if not kept.",
                null=True,
            ),
        ),
        migrations.RunPython(find_substitutes, migrations.RunPython.noop),
    ]
