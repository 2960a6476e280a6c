import inspect
import re
import shutil
from unittest import mock

import pytest

import soccer2d
from soccer2d.grading.settings import read_settings
from soccer2d.team.learned import read_learned
from tests.helpers import ROOT

PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("course/*.md")]


def test_the_python_examples_run(tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    page, scope = (ROOT / "docs" / "python.md").read_text("utf-8"), {}
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(example, scope)
    assert (tmp_path / "logs" / "match.rcg").exists() and caplog.records == []


def test_the_replays_examples_run(tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs" / "replay.md").read_text("utf-8")
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), {})
    assert (tmp_path / "pass.gif").exists() and caplog.records == []


def environment_examples(training):
    page = (ROOT / "docs" / "environments.md").read_text("utf-8")
    examples = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    return "\n".join(one for one in examples if ("stable_baselines3" in one) == training)


def test_the_environments_examples_run_and_the_trained_striker_scores(
    tmp_path, monkeypatch, caplog
):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "docs" / "striker.json", tmp_path)
    exec(environment_examples(training=False), scope := {})
    env, striker, goals = scope["env"], scope["striker"], 0
    for seed in range(20):
        outcome = env.step(striker(env.reset(seed=seed)[0]))
        while not any(outcome[2:4]):
            outcome = env.step(striker(outcome[0]))
        goals += outcome[4]["mode"] == "goal_l"
    assert goals >= 14 and caplog.records == []  # It scores nine times in ten.


def test_the_training_example_stores_the_policy_that_it_has_trained(tmp_path, monkeypatch):
    pytest.importorskip("stable_baselines3")
    monkeypatch.chdir(tmp_path)
    exec(re.sub(r"STEPS = \S+", "STEPS = 4096", environment_examples(training=True)), scope := {})
    stored, envs, model = read_learned("striker.json").policy, scope["envs"], scope["model"]
    envs.training = False  # Or each step would change the normalisation.
    for _ in range(20):
        raw = envs.get_original_obs()
        actions, _ = model.predict(envs.normalize_obs(raw), deterministic=True)
        assert [*map(stored, raw)] == actions.tolist()
        envs.step(actions)


def test_the_tutorials_team_plays_and_passes(monkeypatch, caplog):
    matches = []

    def one_short_match(new, old, **options):
        matches.append(soccer2d.play_match(*map(soccer2d.Squad, (new, old)), seed=1, cycles=400))

    signature = inspect.signature(soccer2d.compare)
    spy = mock.Mock(side_effect=one_short_match)
    monkeypatch.setitem(vars(soccer2d), "compare", spy)
    page = (ROOT / "docs" / "tutorial.md").read_text("utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})
    signature.bind(*spy.call_args.args, **spy.call_args.kwargs)
    passes = soccer2d.Analysis(matches[0].recording).passes
    assert len(passes.query("team == 'passer' and outcome == 'completed'")) >= 3
    assert caplog.records == []


def test_the_guides_settings_and_private_exercise_load(tmp_path):
    pages = "".join(page.read_text("utf-8") for page in PAGES)
    examples = re.findall(r"```toml\n(.*?)```", pages, re.DOTALL)
    guide = (ROOT / "course" / "README.md").read_text("utf-8")
    (tmp_path / "secret.py").write_text(re.search(r"```python\n(.*?)```", guide, re.DOTALL)[1])
    for example in examples:
        (tmp_path / "s.toml").write_text(f'exercises = ["secret.py"]\n{example}')
        assert len(read_settings(tmp_path / "s.toml").labs[2].exercises[-1].cases(0)) == 31
    assert len(examples) == 4


def test_every_link_to_a_file_leads_to_one():
    for page in PAGES:
        for target in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
