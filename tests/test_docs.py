import re

from tests.helpers import ROOT

PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("course/*.md")]


def test_the_python_examples_run(tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    page, scope = (ROOT / "docs" / "python.md").read_text("utf-8"), {}
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(example, scope)
    assert (tmp_path / "logs" / "match.rcg").exists() and caplog.records == []


def test_every_link_to_a_file_leads_to_one():
    for page in PAGES:
        for target in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
