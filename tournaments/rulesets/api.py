"""The presets, and the club's own house rules."""

from rest_framework import mixins, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from engine.rules.rule_set import Rules
from tournaments.common.api.base import Resource, get, no_content
from tournaments.common.api.fields import LineField, Serializer, strings
from tournaments.models import RuleSet
from tournaments.models.rule_sets import MAX_NAME
from tournaments.rulesets import catalogue, saving
from tournaments.rulesets.sheet import rule_sheet


class Spelt(Serializer):
    rules = serializers.CharField(max_length=1000, help_text="As a `Rules` tag holds them.")


class RuleSetSerializer(Spelt):
    id = serializers.IntegerField(read_only=True)
    name = LineField(max_length=MAX_NAME)


class Preset(Spelt):
    name = serializers.CharField()
    summary = serializers.CharField()


class Rule(Serializer):
    section = serializers.CharField()
    option = serializers.CharField(source="rule.label")
    value = serializers.CharField(source="rule.value")
    details = strings(source="rule.details")


class RuleSets(mixins.ListModelMixin, mixins.RetrieveModelMixin, Resource):
    """To play under one, pass its `rules` to a session or a tournament."""

    queryset = RuleSet.objects.all()
    serializer_class = RuleSetSerializer
    referees_may = {"list", "retrieve", "presets", "sheet"}

    def create(self, request: Request) -> Response:
        saved = saving.add_rule_set(author=self.author, **self.body(RuleSetSerializer))
        return self.answer(saved, status.HTTP_201_CREATED)

    def update(self, request: Request, pk: int) -> Response:
        """Sessions and tournaments keep the rules that they chose."""
        saved, asked = self.get_object(), self.body(RuleSetSerializer)
        saving.change_rule_set(rule_set=saved, author=self.author, **asked)
        return self.current()

    def destroy(self, request: Request, pk: int) -> Response:
        saving.delete_rule_set(rule_set=self.get_object(), author=self.author)
        return no_content()

    @get(Preset(many=True), detail=False)
    def presets(self, request: Request) -> Response:
        """The rule sets that every club has."""
        return self.paged(self.page(catalogue.presets()), Preset)

    @get(Rule(many=True), Spelt, detail=False)
    def sheet(self, request: Request) -> Response:
        """Any rules, in plain words."""
        sections = rule_sheet(Rules.parse(self.query(Spelt)["rules"]))
        rows = [{"section": heading, "rule": rule} for heading, each in sections for rule in each]
        return self.paged(self.page(rows), Rule)
