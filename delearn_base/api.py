"""What the API's views share."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from rest_framework import viewsets
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from delearn_base.accounts.authentication import ApiRequest


class ApiViewSet(viewsets.GenericViewSet):
    request: ApiRequest
    lookup_value_regex = "[0-9]+"

    def paged(self, rows: QuerySet[Any] | Sequence[Any], serializer: type[Serializer]) -> Response:
        page = self.paginate_queryset(rows)
        return self.get_paginated_response(serializer(page, many=True).data)


def valid(serializer_class: type[Serializer], request: ApiRequest) -> dict[str, Any]:
    """The request's checked fields: from the query string on GET, else from the body."""
    serializer = serializer_class(data=request.query_params if request.method == "GET" else request.data)
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data
