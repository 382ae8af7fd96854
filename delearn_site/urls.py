from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.generic import TemplateView
from django.views.i18n import set_language
from drf_spectacular.views import SpectacularAPIView
from rest_framework.routers import SimpleRouter

from delearn_base.accounts import api as accounts
from delearn_site import views
from runs import api as runs

router = SimpleRouter()
router.register("users", accounts.Users, "api-user")
router.register("tokens", accounts.Tokens, "api-token")
router.register("log", accounts.LabLog, "api-log")
router.register("languages", runs.Languages, "api-language")
router.register("corpora", runs.Corpora, "api-corpus")
router.register("runs", runs.Runs, "api-run")

handler400 = "delearn_base.errors.bad_request"
handler500 = "delearn_base.errors.server_error"

urlpatterns = [
    path("api/", include("annotate.api.urls")),  # first, since saving a label is the commonest request
    path("", views.home, name="home"),
    path("healthz", views.health, name="health"),
    path("language/", login_not_required(set_language), name="set_language"),
    path("", include("delearn_base.accounts.urls")),
    path("", include("runs.urls")),
    path("", include("annotate.urls")),
    path("", include("entail.urls")),
    path("api/", include(router.urls)),
    path("api/schema/", SpectacularAPIView.as_view(), name="api-schema"),
    path("api/docs/", TemplateView.as_view(template_name="api.html"), name="api-docs"),
]
