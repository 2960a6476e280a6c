"""What marking found for one student, saved at once so that an interrupted run can go on."""

import dataclasses
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

FORMAT_VERSION = 1


@dataclass
class Finding:
    """About one exercise, or one opponent in the capstone. Points are worked out from it later."""

    share: float | None  # 1 if it is right. None if it could not be graded.
    report: str
    reason: str = ""
    hint: str = ""
    copied_from: str | None = None
    case: int | None = None  # The index of the case that is shown,
    got: Any = None  # and the answer's result, as plain data.


@dataclass
class Record:
    basis: str  # A digest of all that the findings depend on.
    findings: dict[str, Finding] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)

    def save(self, path: Path) -> None:
        draft = path.with_suffix(".new")  # An interruption must not leave half a file.
        draft.write_text(
            json.dumps({"version": FORMAT_VERSION} | dataclasses.asdict(self)), "utf-8"
        )
        draft.replace(path)


def load_record(path: Path) -> Record | None:
    """None if there is no sound one. It holds nothing that marking cannot find again."""
    try:
        saved = json.loads(path.read_bytes())
        if saved.pop("version") != FORMAT_VERSION:
            return None
        findings = {name: Finding(**one) for name, one in saved.pop("findings").items()}
        return Record(**saved, findings=findings)
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None
