"""What a study found, for members who are not labelling in it."""

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_serializer
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.response import Response

from annotate.access import results_for
from annotate.api.studies import StudyViewSet
from annotate.results import exports
from annotate.results.loading import findings_of, pseudonyms
from delearn.evaluation import Exhibit, View
from delearn.evaluation.findings import EXHIBITS, LEMMA, LISTED
from delearn_base.accounts.authentication import ApiRequest
from delearn_base.api import ApiViewSet, valid
from delearn_base.downloads import download

A_FILE = {(200, "*/*"): OpenApiTypes.BINARY}
PAGE = OpenApiParameter("page", int)


class LabelSourceSerializer(serializers.Serializer):
    labels = serializers.CharField(
        required=False, help_text="`resolved` (the default), `majority`, or a pseudonym such as `A1`."
    )


class ViewSerializer(LabelSourceSerializer):
    words = serializers.ChoiceField([LISTED, LEMMA], required=False)
    ranking = serializers.IntegerField(required=False, help_text="For iterations, top_k and comparison.")
    against = serializers.IntegerField(required=False, help_text="The second ranking of a comparison.")
    first = serializers.CharField(required=False, help_text="A pseudonym, for confusion.")
    second = serializers.CharField(required=False, help_text="Another pseudonym, for confusion.")


@extend_schema_serializer(many=False)
class ExhibitSerializer(serializers.Serializer):
    title = serializers.CharField()
    reading = serializers.CharField(help_text="One sentence on how to read it.")
    count = serializers.IntegerField()
    next = serializers.URLField(allow_null=True)
    previous = serializers.URLField(allow_null=True)
    results = serializers.ListField(child=serializers.DictField(), help_text="The rows, by column name.")


class StoredLabelSerializer(serializers.Serializer):
    word = serializers.CharField()
    annotator = serializers.CharField(help_text="A pseudonym.")
    label = serializers.CharField(allow_null=True)  # type: ignore[assignment]
    repeat_label = serializers.CharField(allow_null=True, help_text="Given to the word's hidden repeat.")
    seconds = serializers.FloatField(allow_null=True)
    example_sentence = serializers.CharField(allow_null=True)
    example_general = serializers.CharField(allow_null=True)
    example_specific = serializers.CharField(allow_null=True)
    label_before_repeat = serializers.CharField(
        allow_null=True, help_text="The label as it stood when the hidden repeat was first answered."
    )


class PoolWordSerializer(serializers.Serializer):
    word = serializers.CharField()
    lemma = serializers.CharField()
    is_distractor = serializers.BooleanField()
    conference_label = serializers.CharField(allow_null=True)
    label = serializers.CharField(allow_null=True, help_text="Null while unjudged.")  # type: ignore[assignment]


class PseudonymSerializer(serializers.Serializer):
    pseudonym = serializers.CharField()
    id = serializers.IntegerField()
    name = serializers.CharField()


def paged_exhibit(view: ApiViewSet, exhibit: Exhibit) -> Response:
    page = view.get_paginated_response(view.paginate_queryset(exhibit.records()))
    return Response({"title": exhibit.title, "reading": exhibit.reading, **page.data})


class Results(StudyViewSet):
    @extend_schema(
        parameters=[OpenApiParameter("name", str, "path", enum=list(EXHIBITS)), ViewSerializer, PAGE],
        responses=ExhibitSerializer,
    )
    @action(detail=True, url_path=f"results/(?P<name>{'|'.join(EXHIBITS)})")
    def table(self, request: ApiRequest, pk: str, name: str) -> Response:
        """One of the dashboards' tables."""
        findings = findings_of(results_for(request.user, pk), View(**valid(ViewSerializer, request)))
        return paged_exhibit(self, findings.exhibit(name))

    @extend_schema(parameters=[ViewSerializer], responses=A_FILE)
    @action(detail=True, url_path=r"files/(?P<name>[a-z_]+\.[a-z]+)")
    def file(self, request: ApiRequest, pk: str, name: str) -> HttpResponse:
        """archive.zip, report.md, labels.csv, labels.json, words.csv, rankings.csv; or a table's name with
        .csv, .tex, .svg or .pdf."""
        study, view = results_for(request.user, pk), View(**valid(ViewSerializer, request))
        return download(exports.export(request.user, study, name, view), f"study-{pk}-{name}")

    @extend_schema(responses=StoredLabelSerializer(many=True))
    @action(detail=True)
    def labels(self, request: ApiRequest, pk: str) -> Response:
        """Each annotator's independent label for each word."""
        study = results_for(request.user, pk)
        return self.paged(exports.label_records(study, findings_of(study)), StoredLabelSerializer)

    @extend_schema(parameters=[LabelSourceSerializer], responses=PoolWordSerializer(many=True))
    @action(detail=True)
    def words(self, request: ApiRequest, pk: str) -> Response:
        """The pool, with one label a word."""
        study, view = results_for(request.user, pk), View(**valid(LabelSourceSerializer, request))
        return self.paged(exports.word_records(findings_of(study, view, timed=False)), PoolWordSerializer)

    @extend_schema(responses=PseudonymSerializer(many=True))
    @action(detail=True)
    def pseudonyms(self, request: ApiRequest, pk: str) -> Response:
        """Who A1, A2 and the rest are."""
        people = pseudonyms(results_for(request.user, pk)).items()
        rows = [{"pseudonym": name, "id": each.pk, "name": each.name} for name, each in people]
        return self.paged(rows, PseudonymSerializer)
