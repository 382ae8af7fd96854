"""The table of methods. The first is the default."""

from delearn.discovery.method import Method
from delearn.discovery.paper import Distilled, Paper
from delearn.discovery.robust import Robust
from delearn.discovery.transfer import Transfer

METHODS: dict[str, type[Method]] = {method.name: method for method in (Transfer, Robust, Paper, Distilled)}
DEFAULT_METHOD = next(iter(METHODS))
