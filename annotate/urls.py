from django.urls import path

from annotate.services.studies import MOVES
from annotate.views import annotators, conference, labelling, results, studies

urlpatterns = [
    path("label/offline.js", labelling.offline_worker, name="offline-worker"),
    path("label/<int:pk>/", labelling.screen, name="label"),
    path("label/<int:pk>/guidelines/", labelling.guidelines, name="guidelines"),
    path("label/<int:pk>/practice/", labelling.practice, name="practice"),
    path("label/<int:pk>/review/", labelling.review, name="review"),
    path("label/<int:pk>/hand-in/", labelling.hand_in, name="hand-in"),
    path("label/<int:pk>/conference/", conference.disagreements, name="conference"),
    path("label/<int:pk>/conference/<uuid:key>/comment/", conference.comment, name="conference-comment"),
    path("label/<int:pk>/conference/<uuid:key>/rule/", conference.rule, name="conference-rule"),
    path("studies/", studies.study_list, name="studies"),
    path("lexicons/", studies.study_list, name="lexicons"),
    path("studies/new/", studies.new_study, name="study-new"),
    path("studies/<int:pk>/", studies.overview, name="study"),
    *[
        path(f"studies/<int:pk>/{move}/", studies.advance, {"move": move}, name=f"study-{move}")
        for move in MOVES
    ],
    path("studies/<int:pk>/delete/", studies.delete, name="study-delete"),
    path("studies/<int:pk>/results/", results.precision, name="study-results"),
    path("studies/<int:pk>/compare/", results.compare, name="study-compare"),
    path("studies/<int:pk>/agreement/", results.agreement, name="study-agreement"),
    path("studies/<int:pk>/report/", results.methods_report, name="study-report"),
    path("studies/<int:pk>/figures/<slug:theme>/<slug:name>.svg", results.figure, name="study-figure"),
    path("studies/<int:pk>/files/<str:name>", results.file, name="study-file"),
    path("studies/<int:pk>/pool/", studies.pool_page, name="study-pool"),
    path("studies/<int:pk>/pool/distractors/", studies.set_distractors, name="study-distractors"),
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
    path("studies/<int:pk>/members/add/", annotators.add_member, name="member-add"),
    path("studies/<int:pk>/members/<int:member>/remove/", annotators.remove_member, name="member-remove"),
]
