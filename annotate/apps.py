from django.apps import AppConfig


class AnnotateConfig(AppConfig):
    name = "annotate"

    def ready(self) -> None:
        # Deferred, since models cannot be imported before this.
        from annotate import pooled_runs, teacher_lexicons
        from runs import access, teachers

        access.closing_rules.append(pooled_runs.closed_to)
        access.use_finders.append(pooled_runs.uses)
        teachers.listers.append(teacher_lexicons.offered)
        teachers.finders.append(teacher_lexicons.find)
