"""What the OpenAPI schema needs beyond what drf-spectacular works out."""

from typing import Any

FORMS = ("multipart/form-data", "application/x-www-form-urlencoded")


def repeat_list_fields(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """A form sends a list as one field for each value. Untold, Swagger UI joins the values with commas."""
    operations = (operation for path in result["paths"].values() for operation in path.values())
    contents = (operation.get("requestBody", {}).get("content", {}) for operation in operations)
    for body in (content[kind] for content in contents for kind in FORMS if kind in content):
        name = body["schema"].get("$ref", "").rpartition("/")[2]
        fields = result["components"]["schemas"].get(name, body["schema"]).get("properties", {})
        for field, schema in fields.items():
            if schema.get("type") == "array" and schema["items"].get("format") != "binary":
                body.setdefault("encoding", {})[field] = {"style": "form", "explode": True}
                schema.setdefault("example", [])  # or it fills in, and sends, the word "string"
    return result
