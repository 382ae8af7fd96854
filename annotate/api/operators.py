"""The operator record, as the API gives and takes it."""

from typing import Any

from rest_framework import serializers

from delearn.discovery.settings import MAX_TERM_CHARACTERS
from delearn.operators import PARTS_OF_SPEECH, REACHES


def term_field(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=MAX_TERM_CHARACTERS, **options)


class OperatorSerializer(serializers.Serializer):
    word = term_field(help_text="Its head, or the whole of a fixed phrase.")
    citation = term_field(required=False, allow_blank=True, help_text="As speakers would look it up.")
    forms = serializers.ListField(child=term_field(), required=False)
    part_of_speech = serializers.ChoiceField(PARTS_OF_SPEECH, required=False, allow_blank=True)
    particle = term_field(required=False, allow_blank=True)
    reflexive = term_field(required=False, allow_blank=True)
    marker = term_field(required=False, allow_blank=True)
    reaches = serializers.ListField(child=serializers.ChoiceField(list(REACHES)), required=False)
