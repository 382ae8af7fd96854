from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect

from delearn_base.accounts.access import SignedInRequest, open_to_annotators
from delearn_site.health import health_report


@open_to_annotators
def home(request: SignedInRequest) -> HttpResponse:
    user = request.user
    if not user.is_staff:
        return redirect("label", get_object_or_404(user.annotating).study_id)
    return redirect("corpora" if user.is_admin and not user.studies.exists() else "studies")


@login_not_required
def health(request: HttpRequest) -> HttpResponse:
    report = health_report()
    return JsonResponse(report, status=200 if all(report.values()) else 503)
