"""A page that stays as it was drawn, like a phone's tab that has missed later changes."""

from html.parser import HTMLParser


class Tab(HTMLParser):
    def __init__(self, client, url):
        super().__init__()
        page = client.get(url, follow_redirects=True)
        assert page.status_code == 200, page.text
        self.client, self.url, self.text, self.forms = client, page.request.full_path, page.text, []
        self._form = self._textarea = None
        self.words = ""
        self.feed(page.text)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "form":
            self._form = {
                "url": attributes.get("action", self.url),
                "id": attributes.get("id"),
                "words": "",
                "fields": {},
            }
            self.forms.append(self._form)
        elif self._form and tag == "textarea":
            self._textarea = self._form["fields"][attributes["name"]] = [""]
        elif self._form and tag == "input" and attributes.get("type") != "file":
            is_sent = attributes.get("type") not in ("checkbox", "radio") or "checked" in attributes
            self._form["fields"].setdefault(attributes["name"], []).extend([attributes.get("value", "")] * is_sent)

    def handle_data(self, data):
        self.words += data
        if self._textarea:
            self._textarea[0] += data
        elif self._form:
            self._form["words"] += data

    def handle_endtag(self, tag):
        self._textarea = None
        self._form = None if tag == "form" else self._form

    def form(self, words):
        """The first form with this id, or with these words in it."""
        return next(form for form in self.forms if words == form["id"] or words in form["words"])

    def submit(self, words, **fields):
        """Fields may be functions, which are called for each sending: a file can be read only once."""
        form = self.form(words)
        return Reply(self.client, form["url"], form["fields"] | fields)


class Reply:
    def __init__(self, client, url, fields):
        self.client, self.url, self.fields = client, url, fields
        data = {name: value() if callable(value) else value for name, value in fields.items()}
        response = client.post(url, data=data, headers={"X-Pokergrid": "script"})
        self.status, self.error = response.status_code, response.json.get("error", "")
        self.location = response.json.get("location", "").split("#")[0]
        self.answers = {answer["label"]: answer["fields"] for answer in response.json.get("answers", [])}

    def answer(self, label):
        return Reply(self.client, self.url, self.fields | self.answers[label])
