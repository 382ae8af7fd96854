"""Every change to a corpus or run: one function each, which owns its transaction and permission check."""
