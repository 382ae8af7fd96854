"""What Swagger UI must be told, beyond what drf-spectacular works out, to send a form rightly."""

from collections.abc import Iterator
from typing import Any

Schema = dict[str, Any]

FORMS = ("multipart/form-data", "application/x-www-form-urlencoded")


def forms_in(schema: Schema) -> Iterator[tuple[Schema, Schema]]:
    """Each request body that is a form, with the component that lists its fields."""
    for path in schema["paths"].values():
        for operation in path.values():
            for kind, body in operation.get("requestBody", {}).get("content", {}).items():
                if kind in FORMS:
                    name = body["schema"].get("$ref", "").rpartition("/")[2]
                    yield body, schema["components"]["schemas"].get(name, body["schema"])


def is_file(field: Schema) -> bool:
    return field.get("items", field).get("format") == "binary"


def describe_forms(result: Schema, **_: Any) -> Schema:
    """Untold, it joins a list's values with commas, and sends made-up values for an upload's options."""
    for body, form in forms_in(result):
        fields = form.get("properties", {})
        is_upload = any(map(is_file, fields.values()))
        for name, field in fields.items():
            is_list = field.get("type") == "array"
            if is_list and not is_file(field):
                body.setdefault("encoding", {})[name] = {"style": "form", "explode": True}
            if is_upload and name not in form.get("required", ()) and "default" not in field:
                field.setdefault("example", [] if is_list else "")
    return result
