"""The site's own compiled translations, read without Django."""

from gettext import GNUTranslations
from pathlib import Path

from replays.language import English, Source


class _Catalogue(GNUTranslations):
    code = ""

    def get_language(self) -> str:
        return self.code


def catalogues(folder: Path) -> dict[str, Source]:
    """By language."""
    found: dict[str, Source] = {"en": English()}
    for path in folder.glob("*/LC_MESSAGES/django.mo"):
        with path.open("rb") as file:
            found[path.parts[-3]] = catalogue = _Catalogue(file)
        catalogue.code = path.parts[-3]
    return found
