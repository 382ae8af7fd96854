"""Setting up and steering studies."""

from dataclasses import asdict

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.response import Response

from annotate.access import results_for
from annotate.forms import finished_iterations
from annotate.models import MAX_POOL, Ranking, Study
from annotate.services import framing, pool, studies
from delearn_base.accounts.api import EventSerializer
from delearn_base.accounts.authentication import ApiRequest
from delearn_base.accounts.models import Event, User
from delearn_base.api import ApiViewSet, valid
from runs.models import Iteration, Run, Status

SETTINGS = [*studies.EDITABLE, *studies.PROTOCOL]


class StudySerializer(serializers.ModelSerializer):
    language = serializers.CharField(read_only=True)

    class Meta:
        model = Study
        read_only_fields = ["id", "stage", "corpus", "members", "created_at"]
        fields = [*read_only_fields, "language", *SETTINGS]


class ChoiceSerializer(serializers.Serializer):
    runs = serializers.PrimaryKeyRelatedField(
        queryset=Run.objects.filter(job__status=Status.DONE),
        many=True,
        allow_empty=False,
        pk_field=serializers.IntegerField(),
    )
    iterations = serializers.ListField(
        child=serializers.IntegerField(min_value=0, max_value=1000),
        required=False,
        max_length=1000,
        help_text="Iteration numbers, taken from each run. All of them by default.",
    )


class NewStudySerializer(ChoiceSerializer, serializers.ModelSerializer):
    class Meta:
        model = Study
        fields = ["runs", "iterations", *SETTINGS]


class RankingSerializer(serializers.ModelSerializer):
    class Meta:
        model = Ranking
        fields = ["id", "name", "run", "iteration", "words"]


class SizeSerializer(serializers.Serializer):
    outputs = serializers.IntegerField()
    distractors = serializers.IntegerField()
    words = serializers.IntegerField()
    hours = serializers.FloatField(help_text="Expected, for each annotator.")


class DistractorsSerializer(serializers.Serializer):
    words = serializers.ListField(child=serializers.CharField(), max_length=MAX_POOL)


def chosen(user: User, runs: list[Run], numbers: list[int] | None) -> list[Iteration]:
    iterations = finished_iterations(user).filter(run__in=runs)
    if iterations.values("run").order_by().distinct().count() < len(set(runs)):
        raise PermissionDenied("You are labelling this run's words, so it is closed until you hand in.")
    return list(iterations if numbers is None else iterations.filter(number__in=numbers))


class StudyViewSet(ApiViewSet):
    """Endpoints below a study, for its members."""

    queryset = Study.objects.none()

    def get_queryset(self) -> QuerySet[Study]:
        return self.request.user.studies.select_related("corpus").prefetch_related("members")


class Studies(mixins.ListModelMixin, mixins.RetrieveModelMixin, StudyViewSet):
    """The studies of which you are a member."""

    serializer_class = StudySerializer

    @extend_schema(request=NewStudySerializer)
    def create(self, request: ApiRequest) -> Response:
        data = valid(NewStudySerializer, request)
        iterations = chosen(request.user, data.pop("runs"), data.pop("iterations", None))
        return Response(StudySerializer(studies.create(request.user, iterations, **data)).data, status=201)

    def partial_update(self, request: ApiRequest, pk: str) -> Response:
        study = self.get_object()
        serializer = StudySerializer(data=request.data, partial=True)
        serializer.is_valid(raise_exception=True)
        studies.change(request.user, study, **serializer.validated_data)
        return Response(StudySerializer(study).data)

    def destroy(self, request: ApiRequest, pk: str) -> Response:
        """Only a draft can be deleted."""
        studies.delete_draft(request.user, self.get_object())
        return Response(status=204)

    @extend_schema(
        operation_id="studies_advance",
        request=None,
        parameters=[OpenApiParameter("move", str, "path", enum=list(studies.MOVES))],
    )
    @action(detail=True, methods=["post"], url_path=f"(?P<move>{'|'.join(studies.MOVES)})")
    def advance(self, request: ApiRequest, pk: str, move: str) -> Response:
        """Open the study for labelling, start its conference, close it, or resume labelling."""
        study = self.get_object()
        studies.MOVES[move](request.user, study)
        if move == "open":
            framing.wait_for_up_to(framing.WAITED_FOR_BY_PROGRAMS, study)
        return Response(StudySerializer(study).data)

    @extend_schema(responses=SizeSerializer)
    @action(detail=True)
    def size(self, request: ApiRequest, pk: str) -> Response:
        return Response(asdict(pool.size_of(self.get_object())))

    @extend_schema(responses=RankingSerializer(many=True))
    @action(detail=True)
    def rankings(self, request: ApiRequest, pk: str) -> Response:
        return self.paged(results_for(request.user, pk).rankings.all(), RankingSerializer)

    @extend_schema(request=ChoiceSerializer, responses={204: None})
    @rankings.mapping.post
    def add_rankings(self, request: ApiRequest, pk: str) -> Response:
        """Labels are reused: only new words, with fresh distractors, go to the annotators."""
        study, data = self.get_object(), valid(ChoiceSerializer, request)
        studies.add_iterations(
            request.user, study, chosen(request.user, data["runs"], data.get("iterations"))
        )
        return Response(status=204)

    @extend_schema(parameters=[OpenApiParameter("ranking", int, "path")])
    @action(detail=True, methods=["delete"], url_path="rankings/(?P<ranking>[0-9]+)")
    def remove_ranking(self, request: ApiRequest, pk: str, ranking: str) -> Response:
        studies.remove_ranking(request.user, get_object_or_404(self.get_object().rankings, pk=ranking))
        return Response(status=204)

    @extend_schema(request=DistractorsSerializer, responses={204: None})
    @action(detail=True, methods=["put"])
    def distractors(self, request: ApiRequest, pk: str) -> Response:
        """Use your own distractors. An empty list goes back to words from the corpus."""
        studies.set_distractors(request.user, self.get_object(), **valid(DistractorsSerializer, request))
        return Response(status=204)

    @extend_schema(responses=EventSerializer(many=True))
    @action(detail=True)
    def log(self, request: ApiRequest, pk: str) -> Response:
        events = Event.objects.filter(scope=results_for(request.user, pk).log_scope)
        return self.paged(events.select_related("user"), EventSerializer)
