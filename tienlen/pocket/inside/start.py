"""What the app's web worker imports. It is copied to the top of the core's archive."""

import json
from pathlib import Path

from replays.pocket.entry import Pocket

_HERE = Path(__file__).parent
_RULE_NAMES = json.loads((_HERE / "rule-names.json").read_text("utf-8"))

handle = Pocket(_HERE / "locale", _RULE_NAMES).handle
