"""Who is calling the API."""

from typing import TYPE_CHECKING

from drf_spectacular.authentication import TokenScheme
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from delearn_base.accounts.models import Token, User
from delearn_base.accounts.secrets import digest

if TYPE_CHECKING:
    from rest_framework.views import APIView


class ApiRequest(Request):
    user: User


class TokenAuthentication(authentication.TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        token = Token.objects.select_related("user").filter(digest=digest(key), user__is_active=True).first()
        if token is None:
            raise AuthenticationFailed("This token is unknown or revoked.")
        return token.user, None


class BearerScheme(TokenScheme):
    target_class = TokenAuthentication  # type: ignore[assignment]
    priority = 0


class IsStaff(BasePermission):
    def has_permission(self, request: Request, view: "APIView") -> bool:
        return request.user.is_authenticated and request.user.is_staff
