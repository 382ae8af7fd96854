"""Workers find an app's steps through this module."""

from entail import judging

__all__ = ["judging"]
