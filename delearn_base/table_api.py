"""How the API takes choices about a table, and says how the table was read."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.response import Response
from rest_framework.views import APIView

from delearn.tables import Choices, LayoutError
from delearn.tables.layout import OPTIONS


def texts(help_text: str = "", **options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), help_text=help_text, **options)


class TableFileSerializer(serializers.Serializer):
    """Its checked data has `choices` in place of the options."""

    file = serializers.FileField(help_text="CSV, TSV, xlsx or JSON.")
    preview = serializers.BooleanField(default=False, help_text="Say what would be imported; store nothing.")
    column = texts(OPTIONS["column"], required=False)
    value = texts(OPTIONS["value"], required=False)
    header = serializers.IntegerField(min_value=0, required=False, help_text=OPTIONS["header"])
    annotators = serializers.ChoiceField(["columns", "rows"], required=False, help_text=OPTIONS["annotators"])
    sheet = serializers.CharField(required=False, trim_whitespace=False, help_text=OPTIONS["sheet"])
    separator = serializers.CharField(required=False, help_text=OPTIONS["separator"])

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        others = {name: value for name, value in attrs.items() if name not in OPTIONS}
        return others | {"choices": Choices.parse(attrs)}


class DecisionSerializer(serializers.Serializer):
    is_chosen = serializers.BooleanField(help_text="Whether you decided this, and not the reader.")


class TableSettingSerializer(DecisionSerializer):
    name = serializers.CharField()
    value = serializers.CharField(help_text="Empty if you must choose.")
    offered = serializers.DictField(child=serializers.CharField())


class TableColumnSerializer(DecisionSerializer):
    number = serializers.IntegerField()
    heading = serializers.CharField()
    examples = texts()
    role = serializers.CharField(help_text="Empty if you must choose.")


class TableValueSerializer(DecisionSerializer):
    text = serializers.CharField()
    count = serializers.IntegerField()
    meaning = serializers.CharField(help_text="Empty if you must choose.")


class LayoutSerializer(serializers.Serializer):
    file = serializers.CharField()
    format = serializers.CharField()
    settings = TableSettingSerializer(many=True)
    columns = TableColumnSerializer(many=True)
    roles = texts("Those that a column may have.")
    values = TableValueSerializer(many=True)
    meanings = texts("Those that a value may have.")
    notes = texts()


class WithLayout(serializers.Serializer):
    """For what was made from a table. The layout is not stored with it, and so comes in the context."""

    layout = serializers.SerializerMethodField()

    @extend_schema_field(LayoutSerializer)
    def get_layout(self, made: object) -> object:
        return LayoutSerializer(self.context["layout"]).data


class ReadsTables(APIView):
    def handle_exception(self, exc: Exception) -> Response:
        if not isinstance(exc, LayoutError):
            return super().handle_exception(exc)
        body = {
            "detail": exc.with_options(prefix=""),
            "answers": [{field: value} for field, value in exc.answers],
            "layout": LayoutSerializer(exc.layout).data,
        }
        return Response(body, status=400)
