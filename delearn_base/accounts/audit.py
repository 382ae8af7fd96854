from delearn_base.accounts.models import Event, User

LAB = "lab"


def record(user: User | None, action: str, detail: object = "", scope: str = LAB) -> None:
    """Log a change, inside the transaction that makes it. No user means the server's command line."""
    Event.objects.create(user=user, action=action, detail=str(detail), scope=scope)
