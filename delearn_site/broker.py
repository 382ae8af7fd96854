"""The embedded broker: kombu's SQLAlchemy transport on a SQLite file."""

from typing import Any

from kombu.transport import sqlalchemy


class Channel(sqlalchemy.Channel):
    def _put(self, *args: Any, **kwargs: Any) -> None:
        # kombu hides delivered messages but never deletes them.
        self.session.query(self.message_cls).filter_by(visible=False).delete()
        self.session.commit()
        super()._put(*args, **kwargs)


class Transport(sqlalchemy.Transport):
    Channel = Channel
    polling_interval = 0.1
