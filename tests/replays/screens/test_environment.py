import pytest
from django.urls import reverse
from jinja2 import ModuleLoader, UndefinedError

from replays.screens.environment import compile_templates, environment, render
from replays.screens.forms import Filled, Problem
from replays.screens.home import Home

HOSTILE = Filled({}, [Problem("<script>", "stake", "<b>")])


def test_a_template_escapes_what_it_is_given_and_needs_all_that_it_names():
    assert "&lt;b&gt;</a>: &lt;script&gt;" in render("problems", form=HOSTILE)
    with pytest.raises(UndefinedError):
        render("problems")


def test_compiled_templates_need_no_sources_and_give_the_same_html(tmp_path):
    compile_templates(tmp_path)
    compiled = environment.overlay(loader=ModuleLoader(tmp_path))
    html = compiled.get_template("problems.jinja").render(form=HOSTILE)
    assert html == render("problems", form=HOSTILE)


def test_a_screens_links_are_the_sites_addresses():
    home = Home(reverse("session", args=[7]), "Tết")
    assert home.viewer(2) == reverse("viewer", args=[7, 2])
    assert home.correct(2) == reverse("correct", args=[7, 2])
    assert home.audit(2) == reverse("game-audit", args=[7, 2])
    assert home.audit() == reverse("audit", args=[7])
    assert home.recorder() == reverse("recorder", args=[7])
    assert home.seats() == reverse("seats", args=[7])
    assert home.change_table() == reverse("change-table", args=[7])
