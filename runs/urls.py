from django.urls import path

from runs.views import concordance, corpora, runs, seeds

urlpatterns = [
    path("corpora/", corpora.corpus_list, name="corpora"),
    path("corpora/<int:pk>/", corpora.corpus_page, name="corpus"),
    path("corpora/<int:pk>/seeds/", seeds.seed_preview, name="corpus-seeds"),
    path("corpora/<int:pk>/suggestions/", seeds.suggestions, name="corpus-suggestions"),
    path("corpora/<int:pk>/concordance/", concordance.concordance_page, name="corpus-concordance"),
    *[
        path(f"corpora/<int:pk>/{name}/", corpora.act, {"action": name}, name=f"corpus-{name}")
        for name in corpora.ACTIONS
    ],
    path("runs/", runs.run_list, name="runs"),
    path("runs/<int:pk>/", runs.run_page, name="run"),
    path("runs/<int:pk>/rankings.csv", runs.rankings_file, name="run-csv"),
    path("runs/<int:pk>/word/", runs.word_page, name="run-word"),
    *[
        path(f"runs/<int:pk>/{name}/", runs.act, {"action": name}, name=f"run-{name}")
        for name in runs.ACTIONS
    ],
]
