from django.core.files.uploadedfile import SimpleUploadedFile

from annotate.models import Lexicon
from entail import services
from runs import steps

BANS = {"text": "The law bans narcotic use.", "hypothesis": "The law bans opium use."}
# Proofs decide them all, so no learned weight can change the figures. The fourth label is wrong on purpose.
ROWS = [
    ("a", *BANS.values(), "yes"),
    ("b", "The law bans opium use.", "The law bans narcotic use.", "no"),
    ("c", "She owns a poodle.", "She owns a dog.", "yes"),
    ("d", "He saw a tall tree.", "He saw a tree.", "no"),
    ("=e", "She owns a dog.", "She owns a poodle.", ""),
]


def tsv(rows=ROWS, name="pairs.tsv"):
    lines = ["\t".join(row) for row in [("id", "text", "hypothesis", "label"), *rows]]
    return SimpleUploadedFile(name, "\n".join(lines).encode())


def launched(user, rows=ROWS, systems=("monotone",), lexicons=("default",), name=""):
    return services.launch(user, tsv(rows), systems, lexicons, name)


def evaluated(user, **choices):
    evaluation = launched(user, **choices)
    steps.see_through(evaluation.job)
    evaluation.refresh_from_db()
    return evaluation


def stored_lexicon(user, name="Quashing", language="en", study=None):
    operators = [{"word": "quash", "forms": ["quashed"]}]
    return Lexicon.objects.create(
        name=name, language=language, study=study, operators=operators, created_by=user
    )
