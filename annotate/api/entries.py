"""Editing a lexicon. Each call that changes it answers with the new version."""

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.response import Response

from annotate.access import lexicon_for
from annotate.api.lexicons import LexiconSerializer, LexiconSummarySerializer
from annotate.api.operators import OperatorSerializer, term_field
from annotate.models import Lexicon
from annotate.services import editing
from delearn.lexicon import Entry
from delearn_base.accounts.authentication import ApiRequest
from delearn_base.api import ApiViewSet, valid

ENTRY = "entries/(?P<key>[0-9a-f]{16})"
KEY_IN_PATH = [OpenApiParameter("key", str, "path")]
SAVED = {201: LexiconSerializer}


class CorrectionSerializer(OperatorSerializer):
    word = term_field(required=False)


class MergeSerializer(serializers.Serializer):
    keys = serializers.ListField(child=serializers.CharField(), help_text="The first with a frame leads.")


class SplitSerializer(serializers.Serializer):
    citation = term_field(help_text="Of the new entry.")
    forms = serializers.ListField(child=term_field(), default=list, help_text="Those that move to it.")


class KnownSerializer(serializers.Serializer):
    words = serializers.ListField(child=term_field())


def new_version(saved: tuple[Lexicon, list[Entry]]) -> Response:
    return Response(LexiconSerializer(saved[0]).data, status=201)


class Entries(ApiViewSet):
    """An edit applies to the newest version, and is refused if its entries have changed meanwhile."""

    queryset = Lexicon.objects.none()

    @extend_schema(request=OperatorSerializer, responses=SAVED)
    @action(detail=True, methods=["post"])
    def entries(self, request: ApiRequest, pk: str) -> Response:
        """Add an entry. The corpus fills in the fields that you leave out."""
        lexicon = lexicon_for(request.user, pk)
        return new_version(editing.add(request.user, lexicon, **valid(OperatorSerializer, request)))

    @extend_schema(request=CorrectionSerializer, responses=SAVED, parameters=KEY_IN_PATH)
    @action(detail=True, methods=["patch"], url_path=ENTRY)
    def correct(self, request: ApiRequest, pk: str, key: str) -> Response:
        lexicon = lexicon_for(request.user, pk)
        return new_version(
            editing.correct(request.user, lexicon, key, **valid(CorrectionSerializer, request))
        )

    @extend_schema(responses=SAVED, parameters=KEY_IN_PATH)
    @correct.mapping.delete
    def remove(self, request: ApiRequest, pk: str, key: str) -> Response:
        return new_version(editing.remove(request.user, lexicon_for(request.user, pk), [key]))

    @extend_schema(request=SplitSerializer, responses=SAVED, parameters=KEY_IN_PATH)
    @action(detail=True, methods=["post"], url_path=f"{ENTRY}/split")
    def split(self, request: ApiRequest, pk: str, key: str) -> Response:
        lexicon = lexicon_for(request.user, pk)
        return new_version(editing.split(request.user, lexicon, key, **valid(SplitSerializer, request)))

    @extend_schema(request=MergeSerializer, responses=SAVED)
    @action(detail=True, methods=["post"])
    def merge(self, request: ApiRequest, pk: str) -> Response:
        lexicon = lexicon_for(request.user, pk)
        return new_version(editing.merge(request.user, lexicon, **valid(MergeSerializer, request)))

    @extend_schema(responses=OperatorSerializer(many=True))
    @action(detail=True)
    def known(self, request: ApiRequest, pk: str) -> Response:
        """The language's known operators that the lexicon lacks."""
        return self.paged(editing.known_operators(lexicon_for(request.user, pk)), OperatorSerializer)

    @extend_schema(request=KnownSerializer, responses=SAVED)
    @known.mapping.post
    def add_known(self, request: ApiRequest, pk: str) -> Response:
        lexicon = lexicon_for(request.user, pk)
        return new_version(editing.add_known(request.user, lexicon, **valid(KnownSerializer, request)))

    @extend_schema(responses=LexiconSummarySerializer(many=True))
    @action(detail=True)
    def versions(self, request: ApiRequest, pk: str) -> Response:
        versions = lexicon_for(request.user, pk).versions.defer("operators", "judged")
        return self.paged(versions, LexiconSummarySerializer)

    @extend_schema(request=None, responses=SAVED)
    @action(detail=True, methods=["post"])
    def restore(self, request: ApiRequest, pk: str) -> Response:
        """Make this version's entries the newest again."""
        return new_version(editing.restore(request.user, lexicon_for(request.user, pk)))
