from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from delearn_base.accounts import services
from delearn_base.accounts.models import Role, User
from delearn_site.startup import DEFAULT_PORT, prepare


class Command(BaseCommand):
    help = "Add an admin or researcher, if they are new, and print a link at which they choose a password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")
        parser.add_argument(
            "--role", choices=[role.value for role in services.STAFF_ROLES], default=Role.RESEARCHER
        )

    def handle(self, *args: Any, username: str, role: str, **options: Any) -> None:
        prepare()
        user = User.objects.staff().filter(username=User.normalize_username(username)).first()
        path = services.password_link(None, user or services.add_staff(None, username, role))
        site = settings.PUBLIC_URL.geturl() if settings.PUBLIC_URL else f"http://127.0.0.1:{DEFAULT_PORT}"
        self.stdout.write(site + path)
