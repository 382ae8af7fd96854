from django.urls import include, path
from rest_framework.routers import SimpleRouter

from entail import api
from entail.views import evaluations, pair

router = SimpleRouter()
router.register("entailment", api.Entailment, "api-entailment")
router.register("evaluations", api.Evaluations, "api-evaluation")

urlpatterns = [
    path("entail/", pair.pair_page, name="entail"),
    path("entail/evaluations/", evaluations.evaluation_list, name="evaluations"),
    path("entail/evaluations/<int:pk>/", evaluations.dashboard, name="evaluation"),
    path("entail/evaluations/<int:pk>/pairs/", evaluations.pair_list, name="evaluation-pairs"),
    path("entail/evaluations/<int:pk>/files/<filename>", evaluations.export, name="evaluation-file"),
    *[
        path(
            f"entail/evaluations/<int:pk>/{name}/",
            evaluations.act,
            {"action": name},
            name=f"evaluation-{name}",
        )
        for name in evaluations.ACTIONS
    ],
    path("api/", include(router.urls)),
]
