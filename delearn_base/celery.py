"""The Celery app. Messages only say which job to look at, so losing or doubling one is harmless."""

import ssl
from typing import Any

from celery import Celery
from django.conf import settings
from django.utils.crypto import salted_hmac

app = Celery("delearn", include=["runs.tasks"])

# Left to itself, kombu checks nothing of Redis's certificate, and not the name in RabbitMQ's.
VERIFIED_TLS = {
    "rediss": {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True},
    "amqps": {"cert_reqs": ssl.CERT_REQUIRED, "server_hostname": None},  # None stands for the URL's host
}


def configuration() -> dict[str, Any]:
    # With a URL such as sqla+sqlite://, kombu would take its own transport and ignore ours.
    embedded = {"broker_url": "embedded://", "broker_transport": "delearn_base.broker:Transport"}
    external = {
        "broker_url": settings.BROKER_URL,
        "broker_use_ssl": VERIFIED_TLS.get(settings.BROKER_URL.partition(":")[0]),
        "broker_transport_options": {"socket_connect_timeout": 2, "socket_timeout": 5},
    }
    return (external if settings.BROKER_URL else embedded) | {
        "broker_connection_retry_on_startup": True,
        "broker_connection_max_retries": None,
        # Named after the data folder's key, so that labs can share a broker without taking each other's work.
        "task_default_queue": f"delearn-{salted_hmac('queue', '').hexdigest()[:12]}",
        "task_ignore_result": True,
        "worker_cancel_long_running_tasks_on_connection_loss": True,  # moot, but Celery warns if unset
        "worker_enable_remote_control": False,
        "worker_hijack_root_logger": False,
        "worker_prefetch_multiplier": 1,
        "worker_redirect_stdouts": False,
    }


app.add_defaults(configuration)
