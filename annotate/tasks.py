"""Workers find an app's steps through this module."""

from annotate.services import framing

__all__ = ["framing"]
