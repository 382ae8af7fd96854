from dataclasses import asdict
from typing import Any

from django.urls import reverse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.parsers import JSONParser, MultiPartParser
from rest_framework.response import Response

from delearn.corpus import Concordance, Reading, shipped_profiles
from delearn.corpus.reading import OPTIONS
from delearn.discovery import METHODS, Settings, preview_seeds
from delearn.seeds import seldom_licensed
from delearn_base.accounts.access import require_admin
from delearn_base.accounts.authentication import ApiRequest
from delearn_base.api import ApiViewSet, valid
from runs import suggesting
from runs.access import closed_runs, run_for
from runs.forms import answered
from runs.models import Corpus, Iteration, Run
from runs.services import corpora, runs
from runs.words import WordLookup


def terms(help_text: str = "") -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), required=False, help_text=help_text)


class JobFields(serializers.Serializer):
    status = serializers.CharField(
        source="job.status", help_text="waiting, running, done, failed or cancelled"
    )
    progress = serializers.FloatField(source="job.progress")
    activity = serializers.CharField(
        source="job.activity", help_text="What it is doing now, if that takes long."
    )
    error = serializers.CharField(source="job.error")


class LanguageSerializer(serializers.Serializer):
    code = serializers.CharField()
    name = serializers.CharField()
    tried = serializers.BooleanField()
    seeds = terms()
    known = terms()


class CorpusSerializer(JobFields, serializers.ModelSerializer):
    class Meta:
        model = Corpus
        exclude = ["key", "job", "seeds_job"]


class FileSerializer(serializers.Serializer):
    name = serializers.CharField()
    format = serializers.CharField(help_text="Empty if it was skipped unread.")
    column = serializers.CharField(help_text="The column, field or element that held the text.")
    joined = serializers.BooleanField(allow_null=True, help_text="Whether wrapped lines were joined.")
    skipped = serializers.CharField(help_text="Why it gave no text.")
    sentences = serializers.IntegerField()
    sample = serializers.ListField(child=serializers.CharField(), help_text="A few sentences, as read.")


class ReadingSerializer(serializers.Serializer):
    read_as = serializers.ChoiceField(OPTIONS["read_as"], required=False, allow_blank=True)
    column = serializers.CharField(max_length=200, required=False, allow_blank=True)
    lines = serializers.ChoiceField(OPTIONS["lines"], required=False, allow_blank=True)
    only = serializers.CharField(
        max_length=500,
        required=False,
        allow_blank=True,
        help_text="The files that those three are for: a name or a pattern.",
    )
    encoding = serializers.CharField(max_length=40, required=False)
    # Null, or a form that leaves it out would be taken to say no.
    tokenized = serializers.BooleanField(default=None, allow_null=True)


class UploadSerializer(ReadingSerializer):
    files = serializers.ListField(child=serializers.FileField(allow_empty_file=True), allow_empty=False)
    language = serializers.CharField(max_length=35)
    name = serializers.CharField(max_length=200, default="")


class ConcordanceQuerySerializer(serializers.Serializer):
    term = serializers.CharField(help_text="A word or phrase. … is a gap, and | stands between alternatives.")
    clues = terms("Only sentences that hold one of these.")
    without = serializers.BooleanField(default=False, help_text="Only sentences that hold no clue instead.")
    all_forms = serializers.BooleanField(default=False, help_text="Each word of the term in any form.")


class LineSerializer(serializers.Serializer):
    sentence = serializers.IntegerField(help_text="Its number in the corpus, from 0.")
    text = serializers.CharField()
    term = serializers.JSONField(help_text="The [start, end) of each part of the term, in code points.")
    clue = serializers.JSONField(help_text="The same for each clue.")


class SeedsSerializer(serializers.Serializer):
    method = serializers.ChoiceField(list(METHODS), required=False)
    seeds = terms("By default, those of the method's seeds for the language that occur.")
    known = terms("Known operators. By default, the language's.")


class SeedPreviewSerializer(serializers.Serializer):
    seed = serializers.CharField()
    occurrences = serializers.IntegerField()
    contexts = serializers.IntegerField()
    too_few = serializers.BooleanField()
    suggestions = serializers.DictField(child=serializers.IntegerField())
    seldom_licensed = serializers.BooleanField(
        help_text="Negation is hardly commoner near it than elsewhere."
    )


class SuggestionSerializer(serializers.Serializer):
    kind = serializers.CharField(help_text="any, for `seeds`, or negation, for `known`.")
    word = serializers.CharField()
    count = serializers.IntegerField()
    sentences = serializers.JSONField(help_text="Each has a text, and the word's spans in code points.")


class SearchSerializer(serializers.Serializer):
    status = serializers.CharField(
        source="job.status", default="unasked", help_text="unasked, waiting, running, done or failed"
    )
    progress = serializers.FloatField(source="job.progress", default=0)
    activity = serializers.CharField(source="job.activity", default="")
    error = serializers.CharField(source="job.error", default="")
    suggestions = SuggestionSerializer(many=True, allow_null=True, help_text="Null until it is done.")


class LaunchSerializer(SeedsSerializer):
    corpus = serializers.PrimaryKeyRelatedField(
        queryset=Corpus.objects.all(), pk_field=serializers.IntegerField()
    )
    name = serializers.CharField(max_length=200, default="")
    iterations = serializers.IntegerField(required=False)
    min_frequency = serializers.IntegerField(required=False)
    min_contexts = serializers.IntegerField(required=False)
    n = serializers.IntegerField(required=False)
    n_r = serializers.IntegerField(required=False)
    frames = serializers.IntegerField(
        required=False, help_text="How many top candidates get a citation form and a frame."
    )
    npi_list = terms("If given, only these can be learned as pseudo-NPIs.")
    skip_absent_seeds = serializers.BooleanField(required=False)
    teacher = serializers.IntegerField(
        default=None,
        allow_null=True,
        help_text="For transfer: the id of a lexicon in any language. By default, the shipped English list.",
    )


def launch_arguments(request: ApiRequest) -> dict[str, Any]:
    data = valid(LaunchSerializer, request)
    apart = {name: data.pop(name) for name in ("corpus", "name", "teacher")}
    return apart | {"settings": Settings.from_dict(data)}


class RunSerializer(JobFields, serializers.ModelSerializer):
    settings = serializers.SerializerMethodField()
    absent_known = serializers.SerializerMethodField()

    class Meta:
        model = Run
        exclude = ["job"]

    def is_closed(self, run: Run) -> bool:
        return run.pk in self.context.get("closed", ())

    def get_settings(self, run: Run) -> dict[str, Any] | None:
        """Null while you annotate in a study that pools the run. Private lists of words are counts."""
        return None if self.is_closed(run) else run.settings

    def get_absent_known(self, run: Run) -> list[str] | None:
        """Known operators that you gave but that never occur, and so may be misspelt."""
        return None if self.is_closed(run) else run.absent_known


class IterationSerializer(serializers.ModelSerializer):
    ranking = serializers.SerializerMethodField()

    class Meta:
        model = Iteration
        fields = ["number", "clues", "learned", "ranking"]

    def get_ranking(self, iteration: Iteration) -> list[dict[str, Any]]:
        """Best first. A candidate's `operator` is its citation form and frame, or null."""
        return [candidate.as_dict() for candidate in iteration.result.ranking]


class WordQuerySerializer(serializers.Serializer):
    word = serializers.CharField()
    iteration = serializers.IntegerField(required=False)


class Languages(ApiViewSet):
    """The shipped profiles. Any other language code works too, given seeds."""

    serializer_class = LanguageSerializer

    def list(self, request: ApiRequest) -> Response:
        return self.paged(shipped_profiles(), LanguageSerializer)


class Corpora(mixins.ListModelMixin, mixins.RetrieveModelMixin, ApiViewSet):
    """Researchers read; admins also change."""

    queryset = Corpus.objects.select_related("job")
    serializer_class = CorpusSerializer
    parser_classes = [MultiPartParser]

    @extend_schema(request=UploadSerializer)
    def create(self, request: ApiRequest) -> Response:
        """Upload a corpus. It is ready for runs once its status is `done`."""
        require_admin(request.user)
        data = valid(UploadSerializer, request)
        reading = answered(Reading(data["language"]), data)
        corpus = corpora.add_uploads(request.user, data["name"], reading, data["files"])
        return Response(CorpusSerializer(corpus).data, status=201)

    def destroy(self, request: ApiRequest, pk: str) -> Response:
        corpora.delete(request.user, self.get_object())
        return Response(status=204)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def cancel(self, request: ApiRequest, pk: str) -> Response:
        corpora.cancel(request.user, self.get_object())
        return self.retrieve(request)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def retry(self, request: ApiRequest, pk: str) -> Response:
        corpora.retry(request.user, self.get_object())
        return self.retrieve(request)

    @extend_schema(responses=FileSerializer(many=True))
    @action(detail=True)
    def files(self, request: ApiRequest, pk: str) -> Response:
        """How each file was read."""
        return self.paged(corpora.open_index(self.get_object()).files(), FileSerializer)

    @extend_schema(request=ReadingSerializer, responses={200: CorpusSerializer, 201: CorpusSerializer})
    @action(detail=True, methods=["post"], parser_classes=[JSONParser, MultiPartParser])
    def reindex(self, request: ApiRequest, pk: str) -> Response:
        """Read the kept files another way. If runs or studies use the corpus, the answer is a new one."""
        require_admin(request.user)
        corpus = self.get_object()
        reading = answered(corpus.reading, valid(ReadingSerializer, request))
        indexed = corpora.index_again(request.user, corpus, reading)
        return Response(CorpusSerializer(indexed).data, status=200 if indexed == corpus else 201)

    @extend_schema(parameters=[ConcordanceQuerySerializer], responses=LineSerializer(many=True))
    @action(detail=True)
    def concordance(self, request: ApiRequest, pk: str) -> Response:
        """Every occurrence of a term, in corpus order."""
        index = corpora.open_index(self.get_object())
        return self.paged(Concordance(index, **valid(ConcordanceQuerySerializer, request)), LineSerializer)

    @extend_schema(parameters=[SeedsSerializer], responses=SeedPreviewSerializer(many=True))
    @action(detail=True)
    def seeds(self, request: ApiRequest, pk: str) -> Response:
        """How many usable contexts each seed has, and its other forms in the corpus."""
        index, typed = corpora.open_index(self.get_object()), valid(SeedsSerializer, request)
        doubtful = seldom_licensed(index, Settings.from_dict(typed))
        rows = [
            asdict(row) | {"seldom_licensed": row.seed in doubtful} for row in preview_seeds(index, **typed)
        ]
        return self.paged(rows, SeedPreviewSerializer)

    @extend_schema(request=None, responses=SearchSerializer)
    @action(detail=True, methods=["get", "post"])
    def suggestions(self, request: ApiRequest, pk: str) -> Response:
        """The corpus's words for "any" and its negation. POST sets a worker to find them; GET follows it."""
        corpus = self.get_object()
        if request.method == "POST":
            suggesting.ask(request.user, corpus)
        return Response(SearchSerializer(suggesting.search_of(corpus)).data)


class Runs(mixins.RetrieveModelMixin, ApiViewSet):
    """Researchers read; admins also change."""

    queryset = Run.objects.select_related("job")
    serializer_class = RunSerializer

    def get_object(self) -> Run:
        return run_for(self.request.user, self.kwargs["pk"])

    def list(self, request: ApiRequest) -> Response:
        page, context = self.paginate_queryset(self.get_queryset()), {"closed": closed_runs(request.user)}
        return self.get_paginated_response(RunSerializer(page, many=True, context=context).data)

    @extend_schema(request=LaunchSerializer)
    def create(self, request: ApiRequest) -> Response:
        require_admin(request.user)
        run = runs.launch(request.user, **launch_arguments(request))
        return Response(RunSerializer(run).data, status=201)

    def destroy(self, request: ApiRequest, pk: str) -> Response:
        runs.delete(request.user, self.get_object())
        return Response(status=204)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def cancel(self, request: ApiRequest, pk: str) -> Response:
        runs.cancel(request.user, self.get_object())
        return self.retrieve(request)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def retry(self, request: ApiRequest, pk: str) -> Response:
        runs.retry(request.user, self.get_object())
        return self.retrieve(request)

    @extend_schema(responses=IterationSerializer(many=True))
    @action(detail=True)
    def iterations(self, request: ApiRequest, pk: str) -> Response:
        return self.paged(self.get_object().iterations.all(), IterationSerializer)

    @extend_schema(parameters=[WordQuerySerializer], responses=OpenApiTypes.OBJECT)
    @action(detail=True)
    def word(self, request: ApiRequest, pk: str) -> Response:
        """Why a word ranked: its frame, counts, forms, ranks and sentences. A 400 says why it did not."""
        query, run = valid(WordQuerySerializer, request), self.get_object()
        lookup = WordLookup(run, query["word"])
        address = reverse("api-corpus-concordance", args=[run.corpus_id], query={"term": lookup.term})
        link = {"concordance": request.build_absolute_uri(address)}
        if not lookup.places:
            return Response({"detail": lookup.why_unranked(query.get("iteration")), **link}, status=400)
        return Response(lookup.report(query.get("iteration")) | link)
