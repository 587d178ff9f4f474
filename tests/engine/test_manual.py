"""The manual's examples are true, and its tables are complete."""

import doctest
import re
from pathlib import Path

import pytest

import engine
from engine import PRESETS, Scoresheet
from engine.messages.findings import Finding
from engine.messages.refusals import Fault
from engine.notation.reader import Notice
from engine.rules.rule_set import AMOUNTS, LISTS, OPTIONS
from engine.scoring.payouts import Reason
from tests.engine.helpers import refused_file

DOCS = Path(__file__).parents[2] / "docs"
RULES, NOTATION = ((DOCS / name).read_text("utf-8") for name in ("rules.md", "notation.md"))
EXAMPLES = re.findall(r"```tln\n(.*?)```", RULES + NOTATION, re.DOTALL)


def test_the_library_examples_run():
    page = str(DOCS / "library.md")
    failed, tried = doctest.testfile(page, module_relative=False, encoding="utf-8")
    assert tried
    assert not failed


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_is_legal_or_is_refused_where_it_says(example):
    if said := re.search(r"# refused: (\w+)", example):
        refused = refused_file(example)
        assert (refused.code, refused.line) == (said[1], example.count("\n"))
    else:
        assert Scoresheet(example).report()["games"]


def test_every_preset_option_and_code_is_in_the_manual():
    values = [value for values in OPTIONS.values() for value in values]
    in_rules = [
        *PRESETS,
        *OPTIONS,
        *AMOUNTS,
        *LISTS,
        *values,
        *(p.code for p in (*Fault, *Finding)),
    ]
    assert [word for word in in_rules if f"`{word}`" not in RULES] == []
    assert [p.code for p in (*Notice, *Reason) if f"`{p.code}`" not in NOTATION] == []


def test_the_library_page_names_exactly_what_is_public():
    page = (DOCS / "library.md").read_text("utf-8")
    rows = re.findall(r"^\| `(\w+)` \| (.*) \|$", page, re.MULTILINE)
    assert {name for name, _ in rows} == set(engine.__all__)
    members = {name: set(re.findall(r"`(\w+)`", words)) for name, words in rows}
    assert members["Scoresheet"] == {name for name in dir(Scoresheet) if name[0] != "_"}
    for name, example in {"Refusal": refused_file(""), "Rules": PRESETS["classic"]}.items():
        assert members[name] <= set(dir(example))
