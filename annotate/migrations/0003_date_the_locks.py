from django.db import migrations
from django.db.models import Q


def date_locks(apps, schema_editor):
    """The log says when each annotator's work first ended. A label made after that goes to the members."""
    for annotator in apps.get_model("annotate", "Annotator").objects.all():
        endings = apps.get_model("accounts", "Event").objects.filter(
            Q(action__in=["started the conference", "closed"])
            | Q(action__in=["handed in", "retired annotator"], detail=annotator.name),
            scope=f"study {annotator.study_id}",
        )
        first = endings.order_by("id").first()
        annotator.cards.filter(is_locked=True).update(
            locked_at=int(first.at.timestamp() * 1000) if first else 0
        )


def record_retests(apps, schema_editor):
    """As the stored figures have them."""
    cards = apps.get_model("annotate", "Card").objects.exclude(label="")
    for repeat in cards.filter(is_repeat=True):
        first = cards.filter(annotator=repeat.annotator_id, item=repeat.item_id, is_repeat=False).first()
        repeat.retest = [first and first.label, repeat.label]
        repeat.save(update_fields=["retest"])


def follow_rankings(apps, schema_editor):
    for draft in apps.get_model("annotate", "Study").objects.filter(stage="draft"):
        if first := draft.rankings.exclude(run=None).order_by("id").first():
            draft.corpus_id = first.run.corpus_id
            draft.save(update_fields=["corpus"])


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial"), ("annotate", "0002_queues_and_late_labels")]

    operations = [migrations.RunPython(each) for each in (date_locks, record_retests, follow_rankings)]
