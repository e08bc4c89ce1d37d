import re

from pokergrid.scoring import Grid, score

from needs import ROOT, sample


def test_the_python_example_runs(capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    example = re.search(r"```python\n(.*?)```", (ROOT / "docs" / "interface.md").read_text("utf-8"), re.DOTALL)[1]
    exec(example)
    assert capsys.readouterr().out == f"{score([Grid.from_rows(sample('wood')[1]['grid'])]).players[0].total} ()\n"


def test_links_between_the_docs_lead_somewhere():
    pages = [*ROOT.glob("*.md"), ROOT / "models" / "MODEL_CARD.md", *(ROOT / "docs").glob("*.md")]
    links = [
        page.parent / link for page in pages for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    ]
    assert len(links) > 10
    assert not [link for link in links if not link.exists()]
