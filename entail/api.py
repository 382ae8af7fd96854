from dataclasses import fields, is_dataclass
from typing import Any, get_args, get_origin

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.plumbing import build_array_type, build_object_type, resolve_type_hint
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.response import Response

from delearn import entailment
from delearn_base.accounts.authentication import ApiRequest
from delearn_base.api import ApiViewSet, valid
from delearn_base.downloads import download
from delearn_base.table_api import LayoutSerializer, ReadsTables, TableFileSerializer, WithLayout
from entail import lexicons, results, services
from entail.access import evaluations_for
from entail.models import Entry, Evaluation, Pair, Prediction
from runs.api import JobFields

SYSTEM_HELP = f"One of: {', '.join(entailment.SYSTEMS)}."
LEXICON_HELP = "`default`, `none`, or the id of an English lexicon."


def schema_of(kind: Any) -> dict[str, Any]:
    """The library's plain data describes itself, so the schema cannot fall behind it."""
    if is_dataclass(kind):
        properties = {field.name: schema_of(field.type) for field in fields(kind)}
        return build_object_type(properties, required=list(properties))
    if get_origin(kind) is tuple:
        return build_array_type(schema_of(get_args(kind)[0]))
    if get_origin(kind) is dict:
        return build_object_type(additionalProperties=schema_of(get_args(kind)[1]))
    return resolve_type_hint(kind)


@extend_schema_field(schema_of(entailment.Evaluation))
class FiguresField(serializers.JSONField):
    pass


class SystemSerializer(serializers.Serializer):
    name = serializers.CharField()
    description = serializers.CharField()
    missing = serializers.CharField(allow_null=True, help_text="What to run first, or null if it is ready.")


class LexiconChoiceSerializer(serializers.Serializer):
    key = serializers.CharField(help_text=LEXICON_HELP)
    name = serializers.CharField()


class QuestionSerializer(serializers.Serializer):
    text = serializers.CharField(max_length=entailment.MAX_CHARACTERS)
    hypothesis = serializers.CharField(max_length=entailment.MAX_CHARACTERS)
    system = serializers.ChoiceField(list(entailment.SYSTEMS), default=entailment.DEFAULT_SYSTEM)
    lexicon = serializers.CharField(max_length=20, default="default", help_text=LEXICON_HELP)


class EntrySerializer(serializers.ModelSerializer):
    lexicon = serializers.CharField(help_text=LEXICON_HELP)
    figures = FiguresField(allow_null=True, help_text="Tables 1 to 4, once the evaluation is done.")

    class Meta:
        model = Entry
        fields = ["id", "system", "lexicon", "lexicon_name", "figures"]


class PairedComparisonSerializer(serializers.Serializer):
    first = serializers.IntegerField(help_text="An entry's id.")
    second = serializers.IntegerField()
    pairs = serializers.IntegerField()
    only_first_right = serializers.IntegerField()
    only_second_right = serializers.IntegerField()
    difference = serializers.FloatField(allow_null=True, help_text="The first's accuracy less the second's.")
    low = serializers.FloatField(allow_null=True)
    high = serializers.FloatField(allow_null=True)
    p_value = serializers.FloatField(allow_null=True, help_text="McNemar's exact test.")


class EvaluationSerializer(JobFields, serializers.ModelSerializer):
    entries = EntrySerializer(many=True)
    comparisons = PairedComparisonSerializer(many=True)

    class Meta:
        model = Evaluation
        exclude = ["job"]


class PairImportSerializer(serializers.Serializer):
    size = serializers.IntegerField()
    labelled = serializers.IntegerField()
    layout = LayoutSerializer()


class MadeEvaluationSerializer(WithLayout, EvaluationSerializer):
    pass


class NewEvaluationSerializer(TableFileSerializer):
    file = serializers.FileField(help_text="RTE or FraCaS XML, TSV, CSV, xlsx or JSON.")
    name = serializers.CharField(max_length=200, default="")
    systems = serializers.ListField(
        child=serializers.CharField(max_length=20, help_text=SYSTEM_HELP), default=list
    )
    lexicons = serializers.ListField(
        child=serializers.CharField(max_length=20, help_text=LEXICON_HELP), default=list
    )


class PairSelectionSerializer(serializers.Serializer):
    show = serializers.ChoiceField(list(results.SELECTIONS.items()), default="all")
    entry = serializers.IntegerField(required=False, help_text="Whose errors. By default, the first entry's.")


class PredictionSerializer(serializers.ModelSerializer):
    confidence = serializers.FloatField(source="verdict.confidence")
    decided_by = serializers.CharField(source="verdict.decided_by")
    summary = serializers.CharField(source="verdict.summary")

    class Meta:
        model = Prediction
        fields = ["entry", "entails", "confidence", "decided_by", "summary"]


class JudgedPairSerializer(serializers.ModelSerializer):
    predictions = PredictionSerializer(many=True)

    class Meta:
        model = Pair
        fields = ["name", "text", "hypothesis", "label", "predictions"]


class Entailment(ApiViewSet):
    @extend_schema(request=QuestionSerializer, responses={200: schema_of(entailment.Verdict)})
    def create(self, request: ApiRequest) -> Response:
        """Decide whether the text entails the hypothesis, and why. Nothing is stored."""
        return Response(services.judge(request.user, **valid(QuestionSerializer, request)).as_dict())

    @extend_schema(responses=SystemSerializer(many=True))
    @action(detail=False)
    def systems(self, request: ApiRequest) -> Response:
        rows = [
            {"name": name, "description": description, "missing": entailment.missing(name)}
            for name, description in entailment.SYSTEMS.items()
        ]
        return self.paged(rows, SystemSerializer)

    @extend_schema(responses=LexiconChoiceSerializer(many=True))
    @action(detail=False)
    def lexicons(self, request: ApiRequest) -> Response:
        """The lexicons that you may reason with."""
        rows = [{"key": key, "name": name} for key, name in lexicons.names_for(request.user).items()]
        return self.paged(rows, LexiconChoiceSerializer)


class Evaluations(ReadsTables, mixins.ListModelMixin, mixins.RetrieveModelMixin, ApiViewSet):
    """Those whose lexicons you may see. Admins, and whoever started one, may change it."""

    queryset = Evaluation.objects.none()
    serializer_class = EvaluationSerializer
    parser_classes = [MultiPartParser]

    def get_queryset(self) -> QuerySet[Evaluation]:
        return evaluations_for(self.request.user)

    @extend_schema(
        request=NewEvaluationSerializer, responses={200: PairImportSerializer, 201: MadeEvaluationSerializer}
    )
    def create(self, request: ApiRequest) -> Response:
        """Upload a set, and try each system on it with each lexicon."""
        data = valid(NewEvaluationSerializer, request)
        read = services.preview(request.user, data["file"], data["choices"])
        if data.pop("preview"):
            return Response(PairImportSerializer(read).data)
        made = services.launch(request.user, lexicon_keys=data.pop("lexicons"), **data)
        return Response(MadeEvaluationSerializer(made, context={"layout": read.layout}).data, status=201)

    def destroy(self, request: ApiRequest, pk: str) -> Response:
        services.delete(request.user, self.get_object())
        return Response(status=204)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def cancel(self, request: ApiRequest, pk: str) -> Response:
        services.cancel(request.user, self.get_object())
        return self.retrieve(request)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def retry(self, request: ApiRequest, pk: str) -> Response:
        services.retry(request.user, self.get_object())
        return self.retrieve(request)

    @extend_schema(parameters=[PairSelectionSerializer], responses=JudgedPairSerializer(many=True))
    @action(detail=True)
    def pairs(self, request: ApiRequest, pk: str) -> Response:
        evaluation, query = self.get_object(), valid(PairSelectionSerializer, request)
        entry = results.entry_of(evaluation, query.get("entry"))
        return self.paged(results.selected_pairs(entry, query["show"]), JudgedPairSerializer)

    @extend_schema(
        parameters=[OpenApiParameter("filename", str, OpenApiParameter.PATH)],
        responses={(200, "text/csv"): OpenApiTypes.STR, (200, "application/x-tex"): OpenApiTypes.STR},
    )
    @action(detail=True, url_path="files/(?P<filename>[^/]+)")
    def files(self, request: ApiRequest, pk: str, filename: str) -> HttpResponse:
        """`predictions.csv`, or a table as `.csv` or `.tex`: `accuracy`, `check-accuracy`,
        `check-frequency`, `confusion`, `comparisons` or `deciders`."""
        return download(results.export(self.get_object(), filename), f"evaluation-{pk}-{filename}")
