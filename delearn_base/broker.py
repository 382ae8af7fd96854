"""The embedded broker: kombu's SQLAlchemy transport on a SQLite file."""

from typing import Any

from django.conf import settings
from kombu.transport import sqlalchemy
from sqlalchemy import URL, Engine, create_engine


class Channel(sqlalchemy.Channel):
    def _engine_from_config(self) -> Engine:
        # The path stays out of the broker's URL, in which `%`, `;` and `?` have meanings.
        file = URL.create("sqlite", database=str(settings.DATA_DIR / "broker.sqlite3"))
        return create_engine(file, connect_args={"timeout": 30})

    def _put(self, *args: Any, **kwargs: Any) -> None:
        # kombu hides delivered messages but never deletes them.
        self.session.query(self.message_cls).filter_by(visible=False).delete()
        self.session.commit()
        super()._put(*args, **kwargs)


class Transport(sqlalchemy.Transport):
    Channel = Channel
    polling_interval = 0.1

    def drain_events(self, connection: Any, *args: Any, **kwargs: Any) -> None:
        # Celery acknowledges only between these calls, so its own timeout allows a message every two seconds.
        super().drain_events(connection, self.polling_interval)
