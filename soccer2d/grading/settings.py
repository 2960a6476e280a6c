"""The instructor's settings: course/grading.toml, with their own file laid over it."""

import contextlib
import importlib.util
import secrets
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import platformdirs

from soccer2d import Soccer2dError
from soccer2d.answers.program import describe
from soccer2d.teaching.course import CAPSTONE, LABS, Lab
from soccer2d.teaching.handout import shipped
from soccer2d.team.named import DESCRIPTIONS

FORMAT_VERSION = 1
OPEN_TABLES = ("points", "written", "capstone.points")  # Their keys are the instructor's to choose.
RESERVED = ("student", "score", "max_score", "status", "late", "flags", "adjustment")
RANGES = {
    "seed": (0, 2**63),
    "partial_credit": (0, 1),
    "late_penalty": (0, 1),
    "limits.cpu_seconds": (0.1, 3600),
    "limits.memory_mb": (64, 1_000_000),
    "capstone.games": (1, 1000),
    "capstone.cycles": (2, 60_000),
}
WHOLE = ("seed", "capstone.games", "capstone.cycles")


@dataclass(frozen=True)
class Settings:
    seed: int | None
    labs: Mapping[int, Lab]  # With the private exercises,
    private_source: str  # and the text of their files.
    partial_credit: float
    late_penalty: float
    cpu_seconds: float
    memory_mb: float
    points: Mapping[str, float]
    written: Mapping[str, float]
    games: int
    cycles: int
    opponents: Mapping[str, float]
    lend: tuple[int, ...]

    def points_for(self, exercise: str) -> float:
        return self.points.get(exercise, self.points["default"])


def read_settings(path: Path | None = None) -> Settings:
    values = _toml(shipped("course") / "grading.toml") | {"seed": 0}
    own = _toml(path) if path else {}
    try:
        values = _overlaid(values, own)
        if values["version"] != FORMAT_VERSION:
            raise ValueError(f"this soccer2d reads only version {FORMAT_VERSION}")
        files = [(path or Path()).parent / name for name in values["exercises"]]
        labs, capstone = _with_private_exercises(files), values["capstone"]
        names = {one.name for lab in labs.values() for one in lab.exercises}
        _check_names("points", values["points"], {"default", *names}, "no exercise")
        _check_names("capstone.points", capstone["points"], DESCRIPTIONS, "no built-in team")
        _check_names("capstone.lend", capstone["lend"], LABS, "no lab")
        for name in values["written"].keys() & {*names, *RESERVED}:
            raise ValueError(f"in written, {name} is the name of another column")
    except (ValueError, TypeError) as error:
        raise Soccer2dError(f"In {path}, {error}.") from None
    return Settings(
        *(own.get("seed"), labs, "".join(file.read_text("utf-8") for file in files)),
        *(values["partial_credit"], values["late_penalty"]),
        *(values["limits"]["cpu_seconds"], values["limits"]["memory_mb"]),
        *(values["points"], values["written"], capstone["games"], capstone["cycles"]),
        *({name: p for name, p in capstone["points"].items() if p}, tuple(capstone["lend"])),
    )


def private_seed(settings: Settings, out: Path) -> int:
    """The settings' seed; or else the one kept with these marks; or else this user's own."""
    if settings.seed is not None:
        return settings.seed
    places = [out / "seed.txt", platformdirs.user_config_path("soccer2d") / "seed.txt"]
    kept = next((place for place in places if place.exists()), None)
    try:
        seed = int(kept.read_text("utf-8-sig")) if kept else secrets.randbits(62)
    except ValueError:
        raise Soccer2dError(f"{kept} should hold one whole number, the seed.") from None
    for place in (place for place in places if not place.exists()):
        with contextlib.suppress(OSError):  # A home folder may be read-only.
            place.parent.mkdir(parents=True, exist_ok=True)
            place.touch(0o600)
            place.write_text(f"{seed}\n", encoding="utf-8")
    return abs(seed)


def _toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text("utf-8-sig"))
    except ValueError as error:
        raise Soccer2dError(f"{path} is not TOML in UTF-8: {error}.") from None


def _overlaid(defaults: dict[str, Any], own: dict[str, Any], table: str = "") -> dict[str, Any]:
    merged = dict(defaults)
    for key, value in own.items():
        name = f"{table}.{key}".lstrip(".")
        if key not in defaults and table not in OPEN_TABLES:
            raise ValueError(f"{name} is no setting; those there are {', '.join(defaults)}")
        usual, (low, high) = defaults.get(key, 0), RANGES.get(name, (0, 1e6))
        if isinstance(usual, dict | list):
            if type(value) is not type(usual):
                raise ValueError(
                    f"{name} must be a {'table' if isinstance(usual, dict) else 'list'}"
                )
        elif (
            type(value) not in ((int,) if name in WHOLE else (int, float))
            or not low <= value <= high
        ):
            raise ValueError(
                f"{name} must be a {'whole ' * (name in WHOLE)}number from {low:g} to {high:g}"
            )
        merged[key] = _overlaid(usual, value, name) if isinstance(usual, dict) else value
    return merged


def _check_names(table: str, given: Any, known: Any, what: str) -> None:
    for name in given:
        if name not in known:
            raise ValueError(f"{table} has {name}, which is {what}")


def _with_private_exercises(files: list[Path]) -> dict[int, Lab]:
    """Each file has a LABS like the course's. A lab that exists already gets more exercises."""
    labs = dict(LABS)
    for file in files:
        spec = importlib.util.spec_from_file_location(file.stem, file)
        try:
            assert spec and spec.loader, "it is not a .py file"
            spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
            for number, (title, exercises) in module.LABS.items():
                earlier = labs.get(number, Lab(title, ()))
                labs[number] = earlier._replace(exercises=[*earlier.exercises, *exercises])
        except Exception as error:
            raise ValueError(f"{file} cannot be loaded ({describe(error)})") from None
    names = [one.name for lab in labs.values() for one in lab.exercises]
    if CAPSTONE in labs or len(set(names)) < len(names):
        raise ValueError(
            f"a private exercise needs a name of its own, and a lab other than {CAPSTONE}"
        )
    return labs
