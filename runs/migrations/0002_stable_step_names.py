from django.db import migrations

NAMES = {
    "runs.indexing.split": "corpus.split",
    "runs.indexing.index": "corpus.index",
    "runs.indexing.merge": "corpus.merge",
    "runs.services.runs.rank": "run.rank",
    "entail.judging.judge_chunk": "evaluation.judge",
    "entail.judging.tally": "evaluation.tally",
}


def name_steps(apps, schema_editor):
    for path, name in NAMES.items():
        apps.get_model("runs", "Step").objects.filter(function=path).update(function=name)


class Migration(migrations.Migration):
    dependencies = [("runs", "0001_initial")]

    operations = [migrations.RunPython(name_steps)]
