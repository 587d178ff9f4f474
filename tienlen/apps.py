from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "tienlen"

    def ready(self) -> None:
        # Without it, a script's job would be queued at Celery's default address and not the club's.
        import_module("tienlen.celery")
        import_module("tienlen.checkpoints")
