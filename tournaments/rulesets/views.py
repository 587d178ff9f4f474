from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from engine.messages.refusals import Refusal
from engine.rules.rule_set import Rules
from tournaments.accounts.access import organiser_only
from tournaments.common.forms import errors_into
from tournaments.common.views import page_of, posted
from tournaments.models import RuleSet
from tournaments.rulesets import catalogue
from tournaments.rulesets.catalogue import NamedRules
from tournaments.rulesets.editor import ComparisonForm, RuleSetForm
from tournaments.rulesets.saving import add_rule_set, change_rule_set, delete_rule_set
from tournaments.rulesets.sheet import differences, rule_sheet


def rule_sets(request: HttpRequest) -> HttpResponse:
    page = page_of(request, RuleSet.objects.all())
    context = {"page": page, "own": map(catalogue.saved, page), "presets": catalogue.presets()}
    return render(request, "tournaments/rulesets/list.html", context)


def rule_set(request: HttpRequest, pk: int) -> HttpResponse:
    return _sheet(request, catalogue.saved(get_object_or_404(RuleSet, pk=pk)))


@login_not_required
def sheet(request: HttpRequest, rules: str) -> HttpResponse:
    """The address holds the rules and nothing of the club's, so any player may read it."""
    named = _spelt_out(rules)
    own = catalogue.saved_as(named.rules) if request.user.is_authenticated else None
    # A preset's own page stays the preset's, even if the club has saved it under a name.
    return _sheet(request, catalogue.saved(own) if own and named.rules.changes else named)


def compare(request: HttpRequest) -> HttpResponse:
    among = catalogue.catalogue()
    asked = {"first": next(iter(among)), **request.GET.dict()}
    first = among.get(asked["first"])
    origin = first.rules.preset if first and first.is_saved else None
    asked.setdefault("second", origin or next(key for key in among if key != asked["first"]))
    form = ComparisonForm(asked, among=among)
    context: dict[str, object] = {"form": form}
    if form.is_valid():
        one, other = among[asked["first"]], among[asked["second"]]
        context |= {"sides": (one, other), "differences": list(differences(one.rules, other.rules))}
    return render(request, "tournaments/rulesets/compare.html", context)


@organiser_only
def new(request: HttpRequest) -> HttpResponse:
    key = request.GET.get("from")
    if key is None:
        context = {"starts": catalogue.catalogue().values()}
        return render(request, "tournaments/rulesets/start.html", context)
    start = catalogue.catalogue().get(key) or _spelt_out(key)
    form = RuleSetForm(posted(request), rules=start.rules)
    if form.is_valid():
        with errors_into(form, "name"):
            name, rules = form.cleaned_data["name"], form.cleaned_data["rules"]
            added = add_rule_set(name=name, rules=rules, author=str(request.user))
            messages.success(request, _("Saved. Choose these rules when you start a session."))
            return redirect(added)
    return render(request, "tournaments/rulesets/edit.html", {"form": form, "start": start})


@organiser_only
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    saved = get_object_or_404(RuleSet, pk=pk)
    form = RuleSetForm(posted(request), rules=Rules.parse(saved.rules), name=saved.name)
    if form.is_valid():
        with errors_into(form, "name"):
            name, rules = form.cleaned_data["name"], form.cleaned_data["rules"]
            change_rule_set(rule_set=saved, name=name, rules=rules, author=str(request.user))
            messages.success(request, _("Saved. Games already begun keep the rules that they had."))
            return redirect(saved)
    return render(request, "tournaments/rulesets/edit.html", {"form": form, "rule_set": saved})


@organiser_only
@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    saved = get_object_or_404(RuleSet, pk=pk)
    delete_rule_set(rule_set=saved, author=str(request.user))
    messages.success(request, _("“%(name)s” has been deleted.") % {"name": saved.name})
    return redirect("rule-sets")


def _spelt_out(rules: str) -> NamedRules:
    try:
        return catalogue.unsaved(Rules.parse(rules))
    except Refusal:
        raise Http404 from None


def _sheet(request: HttpRequest, named: NamedRules) -> HttpResponse:
    context = {"named": named, "sections": rule_sheet(named.rules)}
    return render(request, "tournaments/rulesets/sheet.html", context)
