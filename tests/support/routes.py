"""An address for every URL pattern, so that a new route is tested without anyone remembering it."""

import re
from functools import cache

from django.urls import URLResolver, get_resolver
from django.utils.regex_helper import normalize
from hypothesis import Phase, find, settings
from hypothesis.strategies import from_regex


def patterns(entries=None, prefix=""):
    for entry in get_resolver().url_patterns if entries is None else entries:
        regex = prefix + re.sub(r"^\^|\\Z$|\$$", "", entry.pattern.regex.pattern)
        if isinstance(entry, URLResolver):
            yield from patterns(entry.url_patterns, regex)
        else:
            yield entry.name, regex


@cache
def some_arguments(regex):
    quick = settings(derandomize=True, database=None, phases=[Phase.generate])
    return re.fullmatch(regex, find(from_regex(regex, fullmatch=True), bool, settings=quick)).groupdict()


def routes(*values):
    """(name, path) pairs. Each argument is the first of `values` that fits it, else anything that does."""
    for name, regex in patterns():
        template, names = normalize(regex)[0]
        arguments = dict.fromkeys(names, values[0])
        if not re.fullmatch(regex, template % arguments):
            arguments = dict(some_arguments(regex))
            for argument in names:
                fitting = (v for v in values if re.fullmatch(regex, template % (arguments | {argument: v})))
                arguments[argument] = next(fitting, arguments[argument])
        yield name, "/" + template % arguments
