"""What annotators may call. The labelling screen uses these endpoints too."""

from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.response import Response

from annotate.access import annotator_for, conference_for
from annotate.api.operators import OperatorSerializer
from annotate.models import Label, Study
from annotate.services import conference, judgments, labelling
from delearn_base.accounts.authentication import ApiRequest
from delearn_base.api import ApiViewSet, valid

# A word left on screen over lunch says nothing about pace.
LONGEST_JUDGMENT_SECONDS = 1800


class ExampleSerializer(serializers.Serializer):
    sentence = serializers.CharField(max_length=2000)
    general = serializers.CharField(max_length=500)
    specific = serializers.CharField(max_length=500)


class JudgmentSerializer(serializers.Serializer):
    card = serializers.UUIDField()
    key = serializers.UUIDField(help_text="Choose one at random. Sending it again stores nothing more.")
    label = serializers.ChoiceField(Label.values)  # type: ignore[assignment]
    example = ExampleSerializer(required=False, allow_null=True)
    seconds = serializers.FloatField(required=False, min_value=0)
    made_at = serializers.IntegerField(
        required=False, min_value=0, help_text="Milliseconds by the server's clock. The newest label counts."
    )
    after = serializers.IntegerField(default=0, min_value=0, help_text="The last position that you hold.")

    def validate_seconds(self, seconds: float) -> float | None:
        return seconds if seconds <= LONGEST_JUDGMENT_SECONDS else None


class WordSerializer(serializers.Serializer):
    key = serializers.UUIDField()
    word = serializers.CharField()
    sentences = serializers.ListField(
        child=serializers.ListField(child=serializers.CharField()),
        help_text="Each is the text before the word, the word (from end to end), and the rest.",
    )
    marks = serializers.JSONField(
        allow_null=True,
        help_text="For each sentence, the [start, end) of each part, in code points.",
    )
    frame = OperatorSerializer(allow_null=True, help_text="Show its citation form, if it has one.")


class CardSerializer(WordSerializer):
    position = serializers.IntegerField()
    label = serializers.ChoiceField(Label.values, allow_blank=True)  # type: ignore[assignment]
    example = ExampleSerializer(allow_null=True)
    made_at = serializers.IntegerField()


class StandingSerializer(serializers.Serializer):
    now = serializers.IntegerField(help_text="Milliseconds since 1970, by the server's clock.")
    labelled = serializers.IntegerField()
    total = serializers.IntegerField()
    expects_more = serializers.BooleanField(help_text="Near the end: whether another round will follow.")


class DeckSerializer(StandingSerializer):
    is_open = serializers.BooleanField(help_text="Whether you can label now.")
    cards = CardSerializer(many=True)


class ReceiptSerializer(StandingSerializer):
    saved = serializers.BooleanField()
    counts = serializers.BooleanField(help_text="False if it came too late, so that a member must decide.")
    next = CardSerializer(many=True)


class RulingSerializer(serializers.Serializer):
    label = serializers.ChoiceField(Label.values)  # type: ignore[assignment]
    replaces = serializers.ChoiceField(
        Label.values, required=False, help_text="To overrule someone else, the final label that they gave."
    )


class VoteSerializer(serializers.Serializer):
    label = serializers.ChoiceField(Label.values)  # type: ignore[assignment]
    example = ExampleSerializer(allow_null=True)


class CommentSerializer(serializers.Serializer):
    text = serializers.CharField(max_length=2000)
    is_mine = serializers.BooleanField(read_only=True)


class DisputeSerializer(WordSerializer):
    votes = VoteSerializer(many=True)
    comments = CommentSerializer(many=True)
    final = serializers.ChoiceField(Label.values, allow_null=True)


# Made once, since building its fields takes a tenth of the time that saving a label does.
JUDGMENT = JudgmentSerializer()
KEY = r"(?P<key>[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})"
KEY_IN_PATH = [OpenApiParameter("key", UUID, OpenApiParameter.PATH)]


class Labelling(ApiViewSet):
    """Your part, as an annotator, in the study with this id."""

    queryset = Study.objects.none()
    permission_classes = [IsAuthenticated]

    @extend_schema(responses=DeckSerializer)
    def retrieve(self, request: ApiRequest, pk: str) -> Response:
        return Response(labelling.take_deck(annotator_for(request.user, pk)))

    @extend_schema(responses=CardSerializer(many=True))
    @action(detail=True)
    def review(self, request: ApiRequest, pk: str) -> Response:
        """The words that you have labelled."""
        cards = annotator_for(request.user, pk).cards.votes()
        page = self.paginate_queryset(cards.values_list("pk", flat=True))
        return self.get_paginated_response(labelling.shown(cards.filter(pk__in=page or [])))

    @extend_schema(request=JudgmentSerializer, responses=ReceiptSerializer)
    @action(detail=True, methods=["post"])
    def labels(self, request: ApiRequest, pk: str) -> Response:
        """Save a label, and get the next cards."""
        annotator = annotator_for(request.user, pk)
        judgment = JUDGMENT.run_validation(request.data)
        after = judgment.pop("after")
        counts = judgments.judge(annotator, **judgment)
        return Response({"saved": True, "counts": counts, **labelling.standing(annotator, after)})

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"], url_path="hand-in")
    def hand_in(self, request: ApiRequest, pk: str) -> Response:
        labelling.hand_in(annotator_for(request.user, pk))
        return Response(status=204)

    @extend_schema(responses=DisputeSerializer(many=True))
    @action(detail=True, url_path="conference")
    def disputes(self, request: ApiRequest, pk: str) -> Response:
        """The words whose labels differ. Members of the study may take part too."""
        items = conference.with_debate(conference.disputed(conference_for(request.user, pk)))
        page = self.paginate_queryset(items) or []
        return self.get_paginated_response([conference.shown(item, request.user) for item in page])

    @extend_schema(request=CommentSerializer, responses={204: None}, parameters=KEY_IN_PATH)
    @action(detail=True, methods=["post"], url_path=f"conference/{KEY}/comments")
    def comment(self, request: ApiRequest, pk: str, key: str) -> Response:
        study = conference_for(request.user, pk)
        conference.comment(request.user, study, UUID(key), **valid(CommentSerializer, request))
        return Response(status=204)

    @extend_schema(request=RulingSerializer, responses={204: None}, parameters=KEY_IN_PATH)
    @action(detail=True, methods=["post"], url_path=f"conference/{KEY}/final")
    def rule(self, request: ApiRequest, pk: str, key: str) -> Response:
        study = conference_for(request.user, pk)
        conference.rule(request.user, study, UUID(key), **valid(RulingSerializer, request))
        return Response(status=204)
