from django.urls import path

from annotate.services import framing
from annotate.services.studies import MOVES
from annotate.views import annotators, conference, entries, imports, labelling, lexicons, results, studies

urlpatterns = [
    path("label/offline.js", labelling.offline_worker, name="offline-worker"),
    path("label/<int:pk>/", labelling.screen, name="label"),
    path("label/<int:pk>/guidelines/", labelling.guidelines, name="guidelines"),
    path("label/<int:pk>/practice/", labelling.practice, name="practice"),
    path("label/<int:pk>/offline/", labelling.offline, name="offline"),
    path("label/<int:pk>/review/", labelling.review, name="review"),
    path("label/<int:pk>/hand-in/", labelling.hand_in, name="hand-in"),
    path("label/<int:pk>/conference/", conference.disagreements, name="conference"),
    path("label/<int:pk>/conference/<uuid:key>/", conference.take_part, name="conference-word"),
    path("studies/", studies.study_list, name="studies"),
    path("studies/new/", studies.new_study, name="study-new"),
    path("studies/<int:pk>/", studies.overview, name="study"),
    *[
        path(f"studies/<int:pk>/{move}/", studies.advance, {"move": move}, name=f"study-{move}")
        for move in MOVES
    ],
    path("studies/<int:pk>/cancel/", studies.steer_job, {"action": framing.cancel}, name="study-cancel"),
    path("studies/<int:pk>/retry/", studies.steer_job, {"action": framing.retry}, name="study-retry"),
    path("studies/<int:pk>/delete/", studies.delete, name="study-delete"),
    path("studies/<int:pk>/results/", results.precision, name="study-results"),
    path("studies/<int:pk>/compare/", results.compare, name="study-compare"),
    path("studies/<int:pk>/agreement/", results.agreement, name="study-agreement"),
    path("studies/<int:pk>/report/", results.methods_report, name="study-report"),
    path("studies/<int:pk>/figures/<slug:theme>/<slug:name>.svg", results.figure, name="study-figure"),
    path("studies/<int:pk>/files/<str:name>", results.file, name="study-file"),
    path("studies/<int:pk>/pool/", studies.pool_page, name="study-pool"),
    path("studies/<int:pk>/pool/<int:ranking>/remove/", studies.remove_ranking, name="ranking-remove"),
    path("studies/<int:pk>/settings/", studies.settings_page, name="study-settings"),
    path("studies/<int:pk>/log/", studies.log, name="study-log"),
    path("studies/<int:pk>/invite/", annotators.invite, name="study-invite"),
    path("studies/<int:pk>/annotators/add/", annotators.add_staff_annotator, name="annotator-add"),
    path("studies/<int:pk>/annotators/<int:annotator>/link/", annotators.renew_link, name="annotator-link"),
    path(
        "studies/<int:pk>/annotators/<int:annotator>/revoke/", annotators.revoke_link, name="annotator-revoke"
    ),
    path("studies/<int:pk>/annotators/<int:annotator>/retire/", annotators.retire, name="annotator-retire"),
    path(
        "studies/<int:pk>/annotators/<int:annotator>/return/", annotators.hand_back, name="annotator-return"
    ),
    path("studies/<int:pk>/late/", annotators.late_labels, name="study-late"),
    path("studies/<int:pk>/members/add/", annotators.add_member, name="member-add"),
    path("studies/<int:pk>/members/<int:member>/remove/", annotators.remove_member, name="member-remove"),
    path("studies/<int:pk>/import/", imports.ranking, name="study-import"),
    path("studies/<int:pk>/import/distractors/", imports.distractors, name="import-distractors"),
    path("studies/<int:pk>/import/labels/", imports.labels, name="import-labels"),
    path(
        "studies/<int:pk>/import/labels/<int:annotator>/remove/", imports.remove_labels, name="import-remove"
    ),
    path("studies/<int:pk>/lexicon/", lexicons.from_study, name="study-lexicon"),
    path("lexicons/", lexicons.lexicon_list, name="lexicons"),
    path("lexicons/import/", lexicons.import_list, name="lexicon-import"),
    path("lexicons/<int:pk>/", lexicons.lexicon_page, name="lexicon"),
    path("lexicons/<int:pk>/lexicon.csv", lexicons.file, {"extension": "csv"}, name="lexicon-csv"),
    path("lexicons/<int:pk>/lexicon.json", lexicons.file, {"extension": "json"}, name="lexicon-json"),
    path("lexicons/<int:pk>/against/<int:other>/", lexicons.compare, name="lexicon-compare"),
    path("lexicons/<int:pk>/against/<int:other>.csv", lexicons.comparison_file, name="lexicon-compare-csv"),
    path("lexicons/<int:pk>/follow-up/<int:corpus>/", lexicons.follow_up, name="lexicon-follow-up"),
    path("lexicons/<int:pk>/entries/<slug:key>/", entries.entry_page, name="lexicon-entry"),
    *[
        path(f"lexicons/<int:pk>/{action}/", entries.edit, {"action": action}, name=f"lexicon-{action}")
        for action in entries.ACTIONS
    ],
    path("lexicons/<int:pk>/delete/", lexicons.delete, name="lexicon-delete"),
]
