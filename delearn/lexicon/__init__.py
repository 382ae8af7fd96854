"""Lexicons: their entries, the edits that can be made to them, and their files."""

from delearn.lexicon.entries import Entry

__all__ = ["Entry"]
