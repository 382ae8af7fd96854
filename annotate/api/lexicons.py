from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.response import Response

from annotate.access import lexicon_for, lexicons_for, study_for
from annotate.api.imports import name_field
from annotate.api.results import A_FILE, PAGE, ExhibitSerializer, paged_exhibit
from annotate.models import Lexicon
from annotate.results.lexicons import FILES, comparison
from annotate.services import lexicons
from delearn_base.accounts.authentication import ApiRequest
from delearn_base.api import ApiViewSet, valid
from delearn_base.downloads import download
from delearn_base.table_api import ReadsTables, TableFileSerializer, WithLayout
from runs.api import LaunchSerializer, RunSerializer, launch_arguments


class LexiconSummarySerializer(serializers.ModelSerializer):
    class Meta:
        model = Lexicon
        fields = ["id", "name", "language", "study", "version", "change", "created_at"]


class LexiconSerializer(serializers.ModelSerializer):
    id = serializers.IntegerField(allow_null=True, help_text="Null in a preview.")
    operators = serializers.SerializerMethodField()

    def get_operators(self, lexicon: Lexicon) -> list[dict[str, Any]]:
        """Each entry, with the `key` by which an edit names it."""
        return [entry.as_dict() | {"key": entry.key} for entry in lexicon.entries]

    class Meta:
        model = Lexicon
        fields = [*LexiconSummarySerializer.Meta.fields, "operators"]


class ListImportSerializer(WithLayout, LexiconSerializer):
    class Meta(LexiconSerializer.Meta):
        fields = [*LexiconSerializer.Meta.fields, "layout"]


class FromStudySerializer(serializers.Serializer):
    study = serializers.IntegerField(help_text="A closed study.")
    name = name_field("The study's name by default.")


class ListFileSerializer(TableFileSerializer):
    language = serializers.CharField(max_length=35)
    name = name_field("The file's name by default.")


class Lexicons(ReadsTables, mixins.ListModelMixin, ApiViewSet):
    """Your studies' lexicons, and the lab's imported lists. The list has the newest version of each."""

    queryset = Lexicon.objects.none()
    serializer_class = LexiconSummarySerializer

    def get_queryset(self) -> QuerySet[Lexicon]:
        visible = lexicons_for(self.request.user).defer("operators", "judged")
        return visible.newest() if self.action == "list" else visible

    @extend_schema(responses=LexiconSerializer)
    def retrieve(self, request: ApiRequest, pk: str) -> Response:
        return Response(LexiconSerializer(lexicon_for(request.user, pk)).data)

    @extend_schema(request=FromStudySerializer, responses={201: LexiconSerializer})
    def create(self, request: ApiRequest) -> Response:
        """Make a closed study's lexicon."""
        data = valid(FromStudySerializer, request)
        lexicon = lexicons.from_study(request.user, study_for(request.user, data.pop("study")), **data)
        return Response(LexiconSerializer(lexicon).data, status=201)

    def destroy(self, request: ApiRequest, pk: str) -> Response:
        lexicons.delete(request.user, self.get_object())
        return Response(status=204)

    @extend_schema(request=ListFileSerializer, responses=ListImportSerializer)
    @action(detail=False, methods=["post"], url_path="import", parser_classes=[MultiPartParser])
    def import_list(self, request: ApiRequest) -> Response:
        """Make a lexicon of a word list."""
        data = valid(ListFileSerializer, request)
        is_preview = data.pop("preview")
        read = lexicons.preview_list(request.user, **data)
        lexicon = read.lexicon if is_preview else lexicons.import_list(request.user, **data)
        return Response(ListImportSerializer(lexicon, context={"layout": read.layout}).data)

    @extend_schema(
        parameters=[OpenApiParameter("extension", str, "path", enum=list(FILES))], responses=A_FILE
    )
    @action(detail=True, url_path=f"files/(?P<extension>{'|'.join(FILES)})")
    def file(self, request: ApiRequest, pk: str, extension: str) -> HttpResponse:
        """The lexicon as a file, which `delearn entail --lexicon` reads."""
        return download(
            lexicons.export(request.user, self.get_object(), extension), f"lexicon-{pk}.{extension}"
        )

    @extend_schema(parameters=[OpenApiParameter("other", int, "path"), PAGE], responses=ExhibitSerializer)
    @action(detail=True, url_path="against/(?P<other>[0-9]+)")
    def compare(self, request: ApiRequest, pk: str, other: str) -> Response:
        """Which operators another lexicon, such as a translated list, would have missed."""
        lexicon, listed = (lexicon_for(request.user, each) for each in (pk, other))
        return paged_exhibit(self, comparison(lexicon, listed))

    @extend_schema(request=LaunchSerializer, responses={201: RunSerializer})
    @action(detail=True, methods=["post"], url_path="runs")
    def follow_up(self, request: ApiRequest, pk: str) -> Response:
        """Launch a run that the lexicon guides. For admins."""
        run = lexicons.follow_up(request.user, self.get_object(), **launch_arguments(request))
        return Response(RunSerializer(run).data, status=201)
