"""What a player's decisions carry from one cycle to the next."""

from dataclasses import dataclass

from soccer2d.model.choices import Choice


@dataclass(slots=True)
class Memory:
    choice: Choice | None = None  # What he last set out to do with the ball,
    choice_age: int = 0  # and how many cycles ago.
    passing: Choice | None = None  # The pass that leaves his foot in this cycle.
    set_up_touches: int = 0  # In a row.
    took_restart: bool = False  # He may not play the ball again until someone else has.
    attending: int = 0  # The shirt number that he listens to.
