"""Every change to a study: one function each, which owns its transaction and its permission check."""
