from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.response import Response

from delearn_base.accounts import audit, services
from delearn_base.accounts.access import require_admin
from delearn_base.accounts.authentication import ApiRequest
from delearn_base.accounts.forms import ROLE_CHOICES
from delearn_base.accounts.models import Event, Token, User
from delearn_base.api import ApiViewSet, valid


class UserSerializer(serializers.ModelSerializer):
    role = serializers.ChoiceField(ROLE_CHOICES)

    class Meta:
        model = User
        fields = ["id", "username", "role", "is_active"]


class UserChangeSerializer(serializers.Serializer):
    role = serializers.ChoiceField(ROLE_CHOICES)
    is_active = serializers.BooleanField()


class LinkSerializer(serializers.Serializer):
    link = serializers.URLField()


class TokenSerializer(serializers.ModelSerializer):
    secret = serializers.CharField(read_only=True, required=False, help_text="Shown once, on creation.")

    class Meta:
        model = Token
        fields = ["id", "name", "created_at", "secret"]
        read_only_fields = ["created_at"]


class EventSerializer(serializers.ModelSerializer):
    user = serializers.CharField(allow_null=True)

    class Meta:
        model = Event
        fields = ["at", "user", "action", "detail"]


class Users(mixins.ListModelMixin, mixins.RetrieveModelMixin, ApiViewSet):
    """Admins and researchers. Annotators belong to their study."""

    queryset = User.objects.staff()
    serializer_class = UserSerializer

    def create(self, request: ApiRequest) -> Response:
        data = valid(UserSerializer, request)
        user = services.add_staff(request.user, data["username"], data["role"])
        return Response(UserSerializer(user).data, status=201)

    @extend_schema(request=UserChangeSerializer)
    def update(self, request: ApiRequest, pk: str) -> Response:
        user = self.get_object()
        services.change_staff(request.user, user, **valid(UserChangeSerializer, request))
        return Response(UserSerializer(user).data)

    @extend_schema(request=None, responses=LinkSerializer)
    @action(detail=True, methods=["post"], url_path="password-link")
    def password_link(self, request: ApiRequest, pk: str) -> Response:
        path = services.password_link(request.user, self.get_object())
        return Response({"link": request.build_absolute_uri(path)})


class Tokens(mixins.ListModelMixin, ApiViewSet):
    """Your own API tokens."""

    queryset = Token.objects.none()
    serializer_class = TokenSerializer

    def get_queryset(self) -> QuerySet[Token]:
        return self.request.user.tokens.all()

    def create(self, request: ApiRequest) -> Response:
        token, secret = services.create_token(request.user, **valid(TokenSerializer, request))
        return Response({**TokenSerializer(token).data, "secret": secret}, status=201)

    def destroy(self, request: ApiRequest, pk: str) -> Response:
        services.revoke_token(request.user, self.get_object().pk)
        return Response(status=204)


class LabLog(mixins.ListModelMixin, viewsets.GenericViewSet):
    """Who added or removed people, corpora and runs. For admins."""

    queryset = Event.objects.filter(scope=audit.LAB).select_related("user")
    serializer_class = EventSerializer

    def check_permissions(self, request: Any) -> None:
        super().check_permissions(request)
        require_admin(request.user)
