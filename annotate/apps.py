from django.apps import AppConfig


class AnnotateConfig(AppConfig):
    name = "annotate"

    def ready(self) -> None:
        # Deferred, since models cannot be imported before this.
        from annotate import pooled_runs
        from runs import access

        access.closing_rules.append(pooled_runs.closed_to)
        access.use_finders.append(pooled_runs.uses)
