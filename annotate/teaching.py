"""What teaches an annotator the task: the guidelines and the practice round."""

from dataclasses import dataclass
from pathlib import Path

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from markdown_it import MarkdownIt

from annotate.models import Label, Study

MARKDOWN = MarkdownIt("js-default")  # this preset escapes HTML and drops script links


def built_in_guidelines() -> str:
    return (Path(__file__).parent / "guidelines" / f"{get_language()}.md").read_text(encoding="utf-8")


def guidelines_text(study: Study) -> str:
    return study.guidelines or built_in_guidelines()


def guidelines_html(study: Study) -> SafeString:
    return mark_safe(MARKDOWN.render(guidelines_text(study)))


@dataclass(frozen=True)
class Exercise:
    sentence: str  # with the word between asterisks
    question: str
    label: Label
    reason: str

    @property
    def parts(self) -> list[str]:
        return self.sentence.split("*")

    @property
    def word(self) -> str:
        return self.parts[1]


def exercises() -> list[Exercise]:
    return [
        Exercise(
            _("The child *refuses* to eat vegetables."),
            _("Does it follow that the child refuses to eat carrots?"),
            Label.DE,
            _("Carrots are vegetables, so they are refused too."),
        ),
        Exercise(
            _("My neighbour *bought* a musical instrument."),
            _("Does it follow that my neighbour bought a violin?"),
            Label.NOT_DE,
            _("It may have been a flute. Most words are like this."),
        ),
        Exercise(
            _("The storm *destroyed* a building."),
            _("Does it follow that the storm destroyed a school?"),
            Label.NOT_DE,
            _("The word sounds negative, but the building may have been a barn."),
        ),
        Exercise(
            _("We *rarely* travel abroad."),
            _("Does it follow that we rarely travel to Japan?"),
            Label.DE,
            _("Trips to Japan are trips abroad, so they are at least as rare."),
        ),
    ]
