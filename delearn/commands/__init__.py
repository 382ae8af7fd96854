"""Commands that need no database. Each module has `add_arguments(parser)` and `run(args)`."""
