"""The figures of docs/environments.md. Without rcssserver on PATH, its figures are left out.

python tests/benchmarks/environments.py speed
python tests/benchmarks/environments.py train [--seed 0]
python tests/benchmarks/environments.py goals [FILE] [--episodes 2000] [--real 1000]

`train` runs the page's own example, which needs Stable-Baselines3 and writes striker.json here.
"""

import argparse
import re
import shutil
import sys
import time
from pathlib import Path

import gymnasium
import numpy as np
from scipy.stats import binomtest

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT))

from real_drill import real_drill  # noqa: E402

from soccer2d import CLUB, VETERAN, drill_from, with_policy  # noqa: E402
from soccer2d.envs import Skill  # noqa: E402
from soccer2d.envs.scenarios import scenario_named  # noqa: E402
from soccer2d.learn.gain import HELD_OUT  # noqa: E402
from soccer2d.match.series import interval  # noqa: E402
from soccer2d.model.calls import Side  # noqa: E402
from soccer2d.team.learned import read_learned  # noqa: E402

PAGE = ROOT / "docs" / "environments.md"
TASKS = {"ReachBall": "reach", "Score": "score", "HalfField": None}
SCORE = scenario_named("score")
STEPS = 20_000
REAL_STEPS = 3000


def speed():
    """Print the rate of steps with random actions and noisy senses, and the time of a reset."""
    for name, scenario in TASKS.items():
        env = gymnasium.make(f"soccer2d/{name}-v0")
        env.action_space.seed(0)
        actions = [env.action_space.sample() for _ in range(STEPS if scenario else STEPS // 4)]
        time_steps(env, actions[:500], time.process_time)  # It loads the kernels.
        for clock, kind in ((time.perf_counter, "by the clock"), (time.process_time, "of CPU")):
            print(f"{name}, {kind}:", rates(len(actions), *time_steps(env, actions, clock)))
        if scenario and shutil.which("rcssserver"):
            real = time_real_steps(scenario_named(scenario), env.unwrapped.controls, actions)
            print(f"{name} on rcssserver, by the clock:", rates(*real))


def time_steps(env, actions, clock):
    """Return the seconds that the steps took, and those of each reset."""
    env.reset(seed=0)
    resets, began = [], clock()
    for action in actions:
        _, _, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            before = clock()
            env.reset()
            resets.append(clock() - before)
    return clock() - began - sum(resets), resets


def time_real_steps(scenario, controls, actions):
    """Return the steps that were played, their seconds, and those of each reset."""
    rng, coming = np.random.default_rng(0), iter(actions)
    book = with_policy(CLUB, lambda observation: next(coming), controls)
    steps, seconds, resets = 0, 0.0, []
    with real_drill(scenario.start(rng)) as real:
        while steps < REAL_STEPS:
            began = time.perf_counter()
            beginning = real.reset(scenario.start(rng), {Side.LEFT: book, Side.RIGHT: CLUB})
            resets.append(time.perf_counter() - began)
            steps += real.play(scenario, beginning)[1]
            seconds += time.perf_counter() - began - resets[-1]
    return steps, seconds, resets


def rates(steps, seconds, resets):
    overall = steps / (seconds + sum(resets))
    reset = f"{1000 * np.mean(resets):.2f} ms a reset"
    return f"{steps / seconds:,.0f} steps a second, {reset}, {overall:,.0f} with the resets"


def train(seed):
    examples = re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    [example] = [one for one in examples if "stable_baselines3" in one]
    exec(example.replace("SEED = 0", f"SEED = {seed}"), {})
    print(f"Training took {time.process_time():.0f} s of CPU.")


def goals(path, episodes, real_episodes):
    """Print how often each striker scores, all from the same starts, which no training has seen."""
    seeds = range(HELD_OUT, HELD_OUT + episodes)
    starts = [SCORE.start(np.random.default_rng(seed)) for seed in seeds]
    trained, rng = read_learned(path).policy, np.random.default_rng(0)
    policies = {
        "PPO": trained,
        "random": lambda observation: rng.integers(trained.controls.action_size),
        "always shoot": lambda observation: Skill.SHOOT_FAR_LEFT,
    }
    books = {name: with_policy(CLUB, one, trained.controls) for name, one in policies.items()}
    for name, book in (books | {"club": CLUB, "veteran": VETERAN}).items():
        ours = embedded_goals(book, starts)
        print(f"{name}: {share(ours)}", flush=True)
        if name in ("PPO", "club") and real_episodes and shutil.which("rcssserver"):
            theirs = real_goals(book, starts[:real_episodes])
            gaps = 100.0 * (theirs - ours[: len(theirs)])
            gap = "{:+.1f} points ({:+.1f} to {:+.1f})".format(
                gaps.mean(), *interval(gaps.tolist())
            )
            print(f"{name} on rcssserver: {share(theirs)}; the gap is {gap}", flush=True)


def embedded_goals(book, starts):
    options = {"cycles": SCORE.cycles, "full_state": False, "trace": False}
    numbered = enumerate(starts, start=2 * HELD_OUT)  # Other seeds than those of the starts.
    results = (drill_from(start, book, seed=seed, **options) for seed, start in numbered)
    return np.array([result.score.goals[0] for result in results])


def real_goals(book, starts):
    with real_drill(starts[0]) as real:
        books = {Side.LEFT: book, Side.RIGHT: CLUB}
        ends = (real.play(SCORE, real.reset(start, books))[0] for start in starts)
        return np.array([frame.score.goals[0] for frame in ends])


def share(scored):
    """Return the goals as a percentage, with Wilson's 95 % interval."""
    low, high = binomtest(int(scored.sum()), len(scored)).proportion_ci(method="wilson")
    return f"{scored.mean():.1%} of {len(scored)} ({low:.1%} to {high:.1%})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["speed", "train", "goals"])
    parser.add_argument("file", nargs="?", default=PAGE.with_name("striker.json"))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--episodes", type=int, default=2000)
    parser.add_argument("--real", type=int, default=1000, help="episodes on rcssserver")
    given = parser.parse_args()
    if given.what == "speed":
        speed()
    elif given.what == "train":
        train(given.seed)
    else:
        goals(given.file, given.episodes, given.real)


if __name__ == "__main__":
    main()
