from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()

RIGHT_TO_LEFT = {"ar", "arz", "ckb", "dv", "fa", "he", "ks", "ps", "sd", "syr", "ug", "ur", "yi"}


@register.filter
def direction(language: str) -> str:
    """Browsers go by the first letter, which is wrong for a sentence that opens with a Latin name."""
    return "rtl" if language.partition("-")[0] in RIGHT_TO_LEFT else "auto"


@register.simple_tag(takes_context=True)
def section(context: template.RequestContext, label: str, name: str, *args: int) -> SafeString:
    """A link that is current on its own page and on those below it."""
    path = reverse(name, args=args)
    return link(label, path, is_current=context.request.path.startswith(path))


@register.simple_tag(takes_context=True)
def tab(context: template.RequestContext, label: str, name: str, *args: int) -> SafeString:
    path = reverse(name, args=args)
    return link(label, path, is_current=context.request.path == path)


def link(label: str, path: str, *, is_current: bool) -> SafeString:
    pattern = '<a href="{}" aria-current="page">{}</a>' if is_current else '<a href="{}">{}</a>'
    return format_html(pattern, path, label)
