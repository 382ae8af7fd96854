from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.response import Response

from annotate.access import results_for
from annotate.api.studies import StudyViewSet
from annotate.services import imported, imports
from delearn_base.accounts.authentication import ApiRequest
from delearn_base.api import valid
from delearn_base.table_api import LayoutSerializer, ReadsTables, TableFileSerializer, texts


def name_field(help_text: str) -> serializers.CharField:
    return serializers.CharField(max_length=imports.MAX_NAME_CHARACTERS, required=False, help_text=help_text)


class RankingFileSerializer(TableFileSerializer):
    name = name_field("The file's name by default.")


class LabelsFileSerializer(TableFileSerializer):
    annotator = name_field("For a file with one person's labels. The file's name, if it names nobody.")


class RankingImportSerializer(serializers.Serializer):
    name = serializers.CharField()
    listed = serializers.IntegerField(help_text="Words in the file.")
    words = texts("The top k.")
    new = texts("Those that the pool lacked.")
    absent = texts("New words that never occur in the corpus.")
    consequences = texts("What the import does to the study.")
    layout = LayoutSerializer()


class LabelImportSerializer(serializers.Serializer):
    total = serializers.IntegerField()
    counts = serializers.DictField(
        child=serializers.DictField(child=serializers.IntegerField()), help_text="By annotator and label."
    )
    outside = texts("Left out: not in the pool.")
    frozen = texts("Left out: their labels are frozen.")
    layout = LayoutSerializer()


class Imports(ReadsTables, StudyViewSet):
    parser_classes = [MultiPartParser]

    @extend_schema(request=RankingFileSerializer, responses=RankingImportSerializer)
    @action(detail=True, methods=["post"], url_path="imports/ranking")
    def ranking(self, request: ApiRequest, pk: str) -> Response:
        """Judge another system's ranking in the same pool."""
        study, data = results_for(request.user, pk), valid(RankingFileSerializer, request)
        read = imports.preview_ranking if data.pop("preview") else imports.import_ranking
        return Response(RankingImportSerializer(read(request.user, study, **data)).data)

    @extend_schema(request=LabelsFileSerializer, responses=LabelImportSerializer)
    @action(detail=True, methods=["post"], url_path="imports/labels")
    def labels(self, request: ApiRequest, pk: str) -> Response:
        """Add labels that were collected elsewhere, while the study is labelling."""
        study, data = results_for(request.user, pk), valid(LabelsFileSerializer, request)
        read = imports.preview_labels if data.pop("preview") else imports.import_labels
        return Response(LabelImportSerializer(read(request.user, study, **data)).data)

    @extend_schema(responses={204: None}, parameters=[OpenApiParameter("annotator", int, "path")])
    @action(detail=True, methods=["delete"], url_path="imports/labels/(?P<annotator>[0-9]+)")
    def remove_labels(self, request: ApiRequest, pk: str, annotator: str) -> Response:
        """Remove an imported annotator and their labels."""
        found = get_object_or_404(results_for(request.user, pk).annotators, pk=annotator)
        imported.remove_labels(request.user, found)
        return Response(status=204)
