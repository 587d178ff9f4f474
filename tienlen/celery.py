import os

from celery import Celery
from celery.signals import setup_logging
from kombu.transport import TRANSPORT_ALIASES

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tienlen.settings")
TRANSPORT_ALIASES["mending"] = "tienlen.queue_file:Transport"

app = Celery("tienlen")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Web requests run on many threads, and each would otherwise get an unconfigured app.
app.set_default()


@setup_logging.connect
def _keep_our_logging(**_: object) -> None:
    """With a receiver here, Celery leaves the site's own log format alone."""
