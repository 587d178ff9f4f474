"""The Correct page as a finger uses it: by the words on its buttons, and nothing else."""

import re
from html import unescape


def words(html):
    """What a person reads, with each card face as `5♠`."""
    html = re.sub(r'<span class="card[^>]*aria-label="([^"]*)"><b>\w*\??</b></span>', r"\1", html)
    html = re.sub(r"<(script|textarea).*?</\1>", "", html, flags=re.S)
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def _attributes(tag):
    return {name: unescape(value) for name, value in re.findall(r'([\w-]+)(?:="([^"]*)")?', tag)}


class Page:
    def __init__(self, client, session, number=1, query=""):
        self.client = client
        self.path = f"{session.get_absolute_url()}games/{number}/correct/{query}"
        self._show(client.get(self.path))

    @property
    def text(self):
        return words(self.html)

    def tap(self, label, nth=0):
        buttons = re.findall(r"<button([^>]*)>(.*?)</button>", self.html, re.S)
        exact = [tag for tag, inner in buttons if words(inner) == label]
        button = _attributes((exact or [t for t, inner in buttons if label in words(inner)])[nth])
        return self.send(**({button["name"]: button["value"]} if "name" in button else {}))

    def choose(self, question, *labels):
        """Leaves just these ticked, among the choices that follow the question."""
        after = self.html[self.html.index(question) :].partition("</fieldset>")[0]
        found = re.findall(r"<label[^>]*>\s*<input([^>]*)>(.*?)</label>", after, re.S)
        choices = {words(inner): _attributes(tag) for tag, inner in reversed(found)}
        name = next(iter(choices.values()))["name"]
        self.fields[name] = [choices[label]["value"] for label in labels]
        return self

    def swap(self, *names):
        seats = dict(map(reversed, re.findall(r'data-seat="(\d)"[^>]*>([^<]*)<', self.html)))
        return self.send(tap=f"swap {' '.join(seats[name] for name in names)}")

    def fill(self, **typed):
        self.fields |= {f"new-{name}": value for name, value in typed.items()}
        return self

    def retype(self, old, new):
        self.tap("Type it")
        return self.fill(text=self.fields["new-text"].replace(old, new)).tap("Done")

    def send(self, **more):
        self._show(self.client.post(self.path, self.fields | more))
        return self

    def save(self):
        return self.tap("Tapped wrongly").answer.status_code == 302

    def _show(self, answer):
        self.answer = answer
        if answer.status_code == 302:
            return
        self.html = answer.text.partition("<main")[2].partition("</main>")[0].partition(">")[2]
        self.fields = {}
        for field in map(_attributes, re.findall(r"<input([^>]*)>", self.html)):
            if field.get("type") not in ("radio", "checkbox") or "checked" in field:
                self.fields.setdefault(field["name"], []).append(field.get("value", ""))
        for name, text in re.findall(r'<textarea name="([^"]*)"[^>]*>\n(.*?)<', self.html, re.S):
            self.fields[name] = unescape(text)
