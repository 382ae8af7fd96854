"""A study's annotators and members."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.response import Response

from annotate.access import results_for
from annotate.api.studies import StudyViewSet
from annotate.models import Annotator
from annotate.progress import progress_of
from annotate.services import annotators, judgments
from delearn_base.accounts.authentication import ApiRequest
from delearn_base.accounts.models import User
from delearn_base.api import valid

ANNOTATOR = "annotators/(?P<annotator>[0-9]+)"
ANNOTATOR_IN_PATH = [OpenApiParameter("annotator", int, "path")]


class ProgressSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="annotator.pk")
    name = serializers.CharField(source="annotator.name")
    state = serializers.CharField()
    labelled = serializers.IntegerField()
    total = serializers.IntegerField()
    seconds_a_word = serializers.FloatField(allow_null=True)
    last_active = serializers.DateTimeField(allow_null=True)
    link_expires_at = serializers.DateTimeField(allow_null=True)


class RenewalSerializer(serializers.Serializer):
    days = serializers.IntegerField(
        min_value=1, max_value=annotators.MAX_LINK_DAYS, default=annotators.LINK_DAYS, write_only=True
    )
    id = serializers.IntegerField(read_only=True)
    link = serializers.URLField(read_only=True, help_text="Personal, and shown only once.")


class InvitationSerializer(RenewalSerializer):
    name = serializers.CharField(max_length=100, write_only=True)


class ColleagueSerializer(serializers.Serializer):
    user = serializers.PrimaryKeyRelatedField(
        queryset=User.objects.staff().filter(is_active=True), pk_field=serializers.IntegerField()
    )


class LateLabelSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    word = serializers.CharField(source="judgment.card.item.word")
    annotator = serializers.IntegerField(source="judgment.card.annotator_id")
    label = serializers.CharField(source="judgment.label")  # type: ignore[assignment]
    was_made_in_time = serializers.BooleanField()
    received_at = serializers.DateTimeField(source="judgment.received_at")
    counts = serializers.BooleanField(allow_null=True, help_text="Null until a member decides.")


class DecisionSerializer(serializers.Serializer):
    counts = serializers.BooleanField()


class StudyPeople(StudyViewSet):
    def find(self, annotator: str) -> Annotator:
        return get_object_or_404(self.get_object().annotators, pk=annotator)

    def link_response(self, annotator: Annotator, path: str) -> Response:
        return Response({"id": annotator.pk, "link": self.request.build_absolute_uri(path)}, status=201)

    @extend_schema(responses=ProgressSerializer(many=True))
    @action(detail=True, url_path="annotators")
    def progress(self, request: ApiRequest, pk: str) -> Response:
        return self.paged(progress_of(self.get_object()), ProgressSerializer)

    @extend_schema(request=InvitationSerializer, responses={201: InvitationSerializer})
    @progress.mapping.post
    def invite(self, request: ApiRequest, pk: str) -> Response:
        study = self.get_object()
        return self.link_response(
            *annotators.invite(request.user, study, **valid(InvitationSerializer, request))
        )

    @extend_schema(
        request=RenewalSerializer, responses={201: RenewalSerializer}, parameters=ANNOTATOR_IN_PATH
    )
    @action(detail=True, methods=["post"], url_path=f"{ANNOTATOR}/link")
    def link(self, request: ApiRequest, pk: str, annotator: str) -> Response:
        """Replace an annotator's link."""
        found = self.find(annotator)
        return self.link_response(
            found, annotators.renew_link(request.user, found, **valid(RenewalSerializer, request))
        )

    @extend_schema(responses={204: None}, parameters=ANNOTATOR_IN_PATH)
    @link.mapping.delete
    def revoke(self, request: ApiRequest, pk: str, annotator: str) -> Response:
        """Revoke an annotator's link, and sign them out."""
        annotators.revoke_link(request.user, self.find(annotator))
        return Response(status=204)

    @extend_schema(request=None, responses={204: None}, parameters=ANNOTATOR_IN_PATH)
    @action(detail=True, methods=["post"], url_path=f"{ANNOTATOR}/retire")
    def retire(self, request: ApiRequest, pk: str, annotator: str) -> Response:
        annotators.retire(request.user, self.find(annotator))
        return Response(status=204)

    @extend_schema(request=None, responses={204: None}, parameters=ANNOTATOR_IN_PATH)
    @action(detail=True, methods=["post"], url_path=f"{ANNOTATOR}/return")
    def hand_back(self, request: ApiRequest, pk: str, annotator: str) -> Response:
        """Let someone who has handed in change their labels again."""
        annotators.hand_back(request.user, self.find(annotator))
        return Response(status=204)

    @extend_schema(responses=LateLabelSerializer(many=True))
    @action(detail=True, url_path="late-labels")
    def late_labels(self, request: ApiRequest, pk: str) -> Response:
        """The labels that arrived after their annotator's work had ended."""
        return self.paged(judgments.late_labels(results_for(request.user, pk)), LateLabelSerializer)

    @extend_schema(
        request=DecisionSerializer, responses={204: None}, parameters=[OpenApiParameter("late", int, "path")]
    )
    @action(detail=True, methods=["post"], url_path="late-labels/(?P<late>[0-9]+)")
    def decide(self, request: ApiRequest, pk: str, late: str) -> Response:
        """Count a late label that awaits a decision, or leave it out."""
        study, counts = results_for(request.user, pk), valid(DecisionSerializer, request)["counts"]
        judgments.decide(
            request.user, study, [get_object_or_404(judgments.late_labels(study), pk=late)], counts
        )
        return Response(status=204)

    @extend_schema(request=ColleagueSerializer, responses={204: None})
    @action(detail=True, methods=["post"], url_path="staff-annotators")
    def add_staff_annotator(self, request: ApiRequest, pk: str) -> Response:
        annotators.add_staff_annotator(
            request.user, self.get_object(), valid(ColleagueSerializer, request)["user"]
        )
        return Response(status=204)

    @extend_schema(request=ColleagueSerializer, responses={204: None})
    @action(detail=True, methods=["post"])
    def members(self, request: ApiRequest, pk: str) -> Response:
        annotators.add_member(request.user, self.get_object(), valid(ColleagueSerializer, request)["user"])
        return Response(status=204)

    @extend_schema(responses={204: None}, parameters=[OpenApiParameter("member", int, "path")])
    @action(detail=True, methods=["delete"], url_path="members/(?P<member>[0-9]+)")
    def remove_member(self, request: ApiRequest, pk: str, member: str) -> Response:
        study = self.get_object()
        annotators.remove_member(request.user, study, get_object_or_404(study.members, pk=member))
        return Response(status=204)
