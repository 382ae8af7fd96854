from django.urls import path
from django.views.generic import RedirectView

urlpatterns = [path("entail/", RedirectView.as_view(url="/"), name="entail")]
