from django.db import models
from django.utils import timezone


class Submission(models.Model):
    """A form that was sent, with its answer once there is one."""

    key = models.CharField(max_length=64, unique=True)
    answer = models.BinaryField(null=True, help_text="Sealed, since it may show a link or a token.")
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.key
