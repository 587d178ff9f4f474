from django.apps import AppConfig
from django.utils import translation

from replays import language


class ReplaysConfig(AppConfig):
    name = "replays"

    def ready(self) -> None:
        language.use(translation)
