from zipfile import ZipFile

from runs.models import Corpus
from tests.support import stored
from tests.support.making import client_for


def test_a_backup_of_a_damaged_source_saves_the_labels_and_fails_aloud(lab):
    stored.unpack(lab.folder / "stored")
    lab.command("restore", lab.folder / "stored" / "backup.zip").check_returncode()
    source = min(lab.data.glob("corpora/*/source/0"))
    source.write_bytes(source.read_bytes()[:100])
    result = lab.command("backup", lab.folder / "new.zip")
    assert result.returncode == 1 and "is damaged" in result.stderr
    with ZipFile(lab.folder / "new.zip") as archive:
        assert archive.read("tables/annotate_judgment.jsonl")


def test_a_report_gives_the_checksum_of_the_text_that_its_run_read(researcher, run, study):
    Corpus.objects.update(checksum="as 0.1.0 left it after indexing a damaged source")
    assert run.checksum in client_for(researcher).get(f"/api/studies/{study.pk}/files/report.md/").text
