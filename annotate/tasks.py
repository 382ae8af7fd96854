"""Workers find an app's steps through this module."""

from annotate.services import framing, rounds

__all__ = ["framing", "rounds"]
