import ast
import gettext
import re
from pathlib import Path

import pytest
from babel.messages.pofile import read_po
from django.conf import settings
from django.utils.translation import templatize

from tests.support.making import client_for

ROOT = Path(__file__).parents[2]
TRANSLATED = [code for code, _ in settings.LANGUAGES if code != "en"]


def marked_messages():
    code = [path.read_text() for app in ("annotate", "delearn_base") for path in (ROOT / app).rglob("*.py")]
    templates = [templatize(path.read_text()) for path in (ROOT / "templates").rglob("*.html")]
    calls = re.findall(
        r"""(?:gettext|\b_)\(u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")\)""", "\n".join(code + templates)
    )
    return {ast.literal_eval(call.partition("(")[2][:-1]) for call in calls}


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_message_is_translated_and_compiled(language):
    folder = ROOT / "delearn_site" / "locale"
    with (folder / language / "LC_MESSAGES" / "django.po").open("rb") as file:
        written = {message.id: message.string for message in read_po(file) if message.id and message.string}
    compiled = gettext.translation("django", folder, [language])
    assert set(written) == marked_messages()
    assert {message: compiled.gettext(message) for message in written} == written


def test_the_annotators_pages_follow_the_browsers_language(study, annotator):
    client, romanian = client_for(annotator.user), {"accept-language": "ro-RO,ro;q=0.9"}
    assert "Dificil" in client.get(f"/label/{study.pk}/", headers=romanian).text
    assert "Opiul este un fel de drog" in client.get(f"/label/{study.pk}/guidelines/", headers=romanian).text
