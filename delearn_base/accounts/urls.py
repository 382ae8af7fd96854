from django.contrib.auth.views import LogoutView
from django.urls import path

from delearn_base.accounts import views
from delearn_base.accounts.access import open_to_annotators

urlpatterns = [
    path("sign-in/", views.SignIn.as_view(), name="sign-in"),
    path("sign-out/", open_to_annotators(LogoutView.as_view()), name="sign-out"),
    path("join/<str:secret>/", views.join, name="join"),
    path("welcome/<uidb64>/<token>/", views.Welcome.as_view(), name="welcome"),
    path("account/", views.account, name="account"),
    path("account/password/", views.ChangePassword.as_view(), name="password"),
    path("account/tokens/<int:pk>/revoke/", views.revoke_token, name="token-revoke"),
    path("people/", views.people, name="people"),
    path("people/save/", views.change_people, name="people-change"),
    path("people/<int:pk>/link/", views.new_password_link, name="person-link"),
    path("log/", views.lab_log, name="lab-log"),
]
