"""The replay and lab 01, in a real browser."""

import json
import os
import subprocess
import time

import psutil
from playwright.sync_api import expect

from soccer2d.logs.reader import read_logs
from soccer2d.match.drill import drill
from soccer2d.match.embedded import play_match
from soccer2d.team.named import REFERENCE, built_in
from soccer2d.viz.replay import replay_frame, replay_page
from tests.helpers import LEFT, SOCCER2D, SOLUTION

PATIENCE = 180_000  # Milliseconds, for a first compilation.


def test_the_replay_plays_scrubs_and_keeps_names_as_text(browser):
    recording = drill(REFERENCE, {9: (40, 2)}, ball=(42, 0)).recording
    recording.teams[LEFT] = name = '</script><b id="x">"&amp;'
    page, errors = browser.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    page.set_content(replay_frame(recording))
    replay = page.frame_locator("iframe")
    expect(replay.locator("#score")).to_have_text("1 – 0", timeout=PATIENCE)
    expect(replay.locator("#play")).to_have_text("Again")
    at_the_end = replay.locator("canvas").screenshot()
    replay.locator("#scrub").fill("1")
    expect(replay.locator("#cycle")).to_have_text("cycle 1")
    expect(replay.locator("#score")).to_have_text("0 – 0")
    assert replay.locator("canvas").screenshot() != at_the_end
    assert replay.locator("#left").text_content() == name and errors == []


def test_keys_goals_and_a_players_thoughts(browser):
    result = play_match(built_in("idle"), built_in("reference"), seed=1, cycles=400, trace=True)
    frames, thoughts = result.recording.frames, result.recording.trace[21]
    page, errors = browser.new_page(viewport={"width": 1000, "height": 700}), []
    page.on("pageerror", lambda error: errors.append(error))
    page.set_content(replay_page(result.recording))
    expect(page.locator("#play")).to_have_text("Pause")
    for key in ("Home", "Shift+ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft", "+"):
        page.keyboard.press(key)
    expect(page.locator("#cycle")).to_have_text("cycle 52")
    expect(page.locator("#speed")).to_have_value("3")
    expect(page.locator("#goals option")).to_have_count(1 + result.score.goals[1])
    page.locator("#goals").select_option(index=1)
    expect(page.locator("#score")).to_have_text("0 – 1", timeout=PATIENCE)

    thought = next(t for t in thoughts if t.chosen and t.rivals and t.doing == "on the ball")
    index = next(i for i, frame in enumerate(frames) if frame.moment.cycle == thought.cycle)
    page.locator("#scrub").fill(str(index))
    box, (x, y) = page.locator("canvas").bounding_box(), frames[index].players[21].position
    scale = min(box["width"] / 115, box["height"] / 78)
    page.mouse.click(box["width"] / 2 + x * scale, box["y"] + box["height"] / 2 + y * scale)
    expect(page.locator("#doing")).to_have_text(f"Blue 11: on the ball. {thought.action}")
    expect(page.locator("#options tr")).to_have_count(2 + len(thought.rivals))
    expect(page.locator(".chosen")).to_contain_text(thought.chosen.play)
    page.locator("#player").select_option("3")
    expect(page.locator("#belief")).to_contain_text("--trace")
    assert errors == []


def test_a_plain_full_match_stays_under_2_mb(recordings):
    assert len(replay_page(read_logs(recordings / "full" / "match.rcg.gz")).encode()) < 2_000_000


def test_lab_01_runs_in_jupyterlab(browser, tmp_path):
    (tmp_path / "labs").mkdir()
    (tmp_path / "labs" / SOLUTION.name).write_bytes(SOLUTION.read_bytes())
    settings = {
        "ServerApp": {"ip": "127.0.0.1", "port": 0},
        "LabApp": {
            "open_browser": False,
            "expose_app_in_browser": True,
            "news_url": None,
            "extension_manager": "readonly",
            "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        },
    }
    (tmp_path / "jupyter_lab_config.json").write_text(json.dumps(settings))
    (tmp_path / "jupyter_server_config.json").write_text(json.dumps(settings))
    env = os.environ | dict.fromkeys(("JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR"), str(tmp_path))
    lab = subprocess.Popen(
        [*SOCCER2D, "lab", tmp_path / "labs"], env=env, stderr=subprocess.DEVNULL
    )
    try:
        while not any(tmp_path.glob("jpserver-*-open.html")):
            assert lab.poll() is None
            time.sleep(0.1)
        server = json.loads(next(tmp_path.glob("jpserver-*.json")).read_text())
        page = browser.new_page(viewport={"width": 1200, "height": 16000})
        page.set_default_timeout(PATIENCE)
        page.goto(f"{server['url']}lab/tree/{SOLUTION.name}?token={server['token']}")
        page.get_by_text("| Idle").wait_for()
        page.evaluate("jupyterapp.commands.execute('notebook:clear-all-cell-outputs')")
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
        page.get_by_text("The replay is one telling start").wait_for()
        expect(page.locator(".jp-OutputArea").get_by_text("✓")).to_have_count(4)

        picture = page.locator(".jupyter-widgets img").first
        before = picture.get_attribute("src")
        page.locator(".noUi-handle").first.press("ArrowRight")
        expect(picture).not_to_have_attribute("src", before, timeout=PATIENCE)

        page.locator("iframe").last.scroll_into_view_if_needed()
        score = page.locator("iframe").last.content_frame.locator("#score")
        expect(score).to_have_text("1 – 0", timeout=PATIENCE)
    finally:
        family = psutil.Process(lab.pid).children(recursive=True)
        lab.terminate()
        lab.wait()
        psutil.wait_procs(family, timeout=10)
