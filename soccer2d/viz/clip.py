"""A part of a recording as an animated GIF, and one frame of it as pixels."""

import functools
import io
import itertools
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import matplotlib
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw, ImageFont

from soccer2d import Soccer2dError
from soccer2d.logs.recording import Frame, Recording
from soccer2d.model.calls import SHOOT_OUT, Side
from soccer2d.model.geometry import distance, polar
from soccer2d.model.pitch import HALF_LENGTH, HALF_WIDTH
from soccer2d.model.rules import CYCLES_A_SECOND
from soccer2d.model.state import PlayerState, Status, number_of, side_of
from soccer2d.model.table import snapshots
from soccer2d.viz.palette import BALL, GRASS, INK, LEFT, LINE, RIGHT

MOST_FRAMES = 600  # Pillow keeps them all in memory, at 0.5 MB each.
WIDTH = 805  # pixels
HEIGHT = 546  # pixels of grass
HEADER = 34  # pixels
WHOLE_VIEW = np.array([57.5, 39.0])  # m from the centre spot to the edges of the picture
ACTION_MARGIN = 8.0  # m of grass round the players of a drill
CLOSEST_VIEW = 0.5  # share of the pitch
WIDEST_CLOSE_UP = 0.7  # share of the pitch; beyond it, the whole pitch is shown
PLAYER_RADIUS = 10  # pixels
BALL_RADIUS = 5  # pixels
CENTRE_CIRCLE = 9.15  # m
BOXES = ((HALF_LENGTH, HALF_WIDTH), (16.5, 20.16), (5.5, 9.16), (-2.4, 7.01))  # depth, half width
TRAIL = 8  # frames of the ball's path
LONGEST_ROLL = 4.0  # m between two frames; a longer way is a jump
SHARPNESS = 4  # A shape is drawn this many times too large and then shrunk, for a smooth edge.
BLENDS = 8  # shades from one colour to another
LAST_PAUSE = 1500  # ms before the clip starts again
LONGEST_NAME = 16  # characters
COLOURS = {Side.LEFT: LEFT, Side.RIGHT: RIGHT}

Pixel = tuple[float, float]


def frames_between(recording: Recording, start: int | None, end: int | None) -> list[Frame]:
    """Return the frames from one cycle to another, both included. None means the first or last."""
    first, last = recording.frames[0].moment.cycle, recording.last_cycle
    start, end = first if start is None else start, last if end is None else end
    frames = [frame for frame in recording.frames if start <= frame.moment.cycle <= end]
    if not frames:
        raise Soccer2dError(
            f"There is nothing from cycle {start} to cycle {end}:"
            f" this match runs from cycle {first} to cycle {last}."
        )
    if len(frames) > MOST_FRAMES:
        raise Soccer2dError(
            f"A clip has at most {MOST_FRAMES} frames, and cycles {start} to {end} have"
            f" {len(frames)}: give a start and an end that are closer together."
        )
    return frames


def as_gif(
    frames: Sequence[Frame],
    names: tuple[str, str],
    progress: Callable[[int], None] = lambda done: None,
) -> bytes:
    """Return a GIF that plays the frames in real time. `progress` is told how many are drawn."""
    pictures, file = _pictures(frames, names, progress), io.BytesIO()
    durations = [1000 // CYCLES_A_SECOND] * (len(frames) - 1) + [LAST_PAUSE]
    first = next(pictures)
    first.save(file, "GIF", save_all=True, append_images=pictures, duration=durations, loop=0)
    return file.getvalue()


def as_pixels(frames: Sequence[Frame], names: tuple[str, str]) -> NDArray[np.uint8]:
    """Return the whole pitch in the last frame, as rows of RGB pixels."""
    picture = _picture(_View(), _pitch(_View()), frames[-TRAIL - 1 :], names)
    return np.array(picture.crop((0, 0, WIDTH - WIDTH % 2, picture.height)))  # Video needs it even.


class _View:
    """The part of the pitch that is shown: all of it, or a close-up if the frames allow one."""

    def __init__(self, frames: Sequence[Frame] = ()) -> None:
        self._x = self._y = 0.0
        self._scale = float(WIDTH / (2 * WHOLE_VIEW[0]))  # pixels a metre
        if frames:
            self._close_in(frames)

    def _close_in(self, frames: Sequence[Frame]) -> None:
        players = [player for frame in frames for _, player in _present(frame)]
        places = np.array([one.position for one in (*players, *(frame.ball for frame in frames))])
        low, high = places.min(axis=0), places.max(axis=0)
        needed = (((high - low) / 2 + ACTION_MARGIN) / WHOLE_VIEW).max()
        share = 1.0 if needed > WIDEST_CLOSE_UP else max(needed, CLOSEST_VIEW)
        room = WHOLE_VIEW * (1 - share)
        self._x, self._y = np.clip((low + high) / 2, -room, room).tolist()
        self._scale = float(self._scale / share)

    def pixel(self, x: float, y: float) -> Pixel:
        right, down = (x - self._x) * self._scale, (y - self._y) * self._scale
        return WIDTH / 2 + right, HEADER + HEIGHT / 2 + down


def _pictures(
    frames: Sequence[Frame], names: tuple[str, str], progress: Callable[[int], None]
) -> Iterator[Image.Image]:
    view, palette = _View(frames), _palette()
    pitch = _pitch(view)
    for index in range(len(frames)):
        picture = _picture(view, pitch, frames[max(0, index - TRAIL) : index + 1], names)
        yield picture.quantize(palette=palette, dither=Image.Dither.NONE)
        progress(index + 1)


def _picture(
    view: _View, pitch: Image.Image, trail: Sequence[Frame], names: tuple[str, str]
) -> Image.Image:
    picture, frame = pitch.copy(), trail[-1]
    pen = ImageDraw.Draw(picture)
    for before, after in itertools.pairwise(trail):
        if distance(before.ball, after.ball) < LONGEST_ROLL:
            ends = [view.pixel(*one.ball.position) for one in (before, after)]
            pen.line(ends, BALL, width=2)
    for row, player in _present(frame):
        x, y = centre = view.pixel(player.x, player.y)
        nose = polar(1.7 * PLAYER_RADIUS, player.body)
        pen.line([centre, (x + nose.x, y + nose.y)], COLOURS[side_of(row)], width=3)
        _stamp(picture, _player(row, bool(player.status & Status.GOALIE)), centre)
    _stamp(picture, _ball(), view.pixel(*frame.ball.position))
    _draw_header(pen, frame, names)
    return picture


def _present(frame: Frame) -> list[tuple[int, PlayerState]]:
    players = enumerate(snapshots(frame.players))
    return [(row, player) for row, player in players if player.status & Status.PRESENT]


def _pitch(view: _View) -> Image.Image:
    picture = Image.new("RGB", (WIDTH, HEADER + HEIGHT), GRASS)
    pen = ImageDraw.Draw(picture)
    corners = view.pixel(-CENTRE_CIRCLE, -CENTRE_CIRCLE), view.pixel(CENTRE_CIRCLE, CENTRE_CIRCLE)
    pen.ellipse(corners, outline=LINE)
    for end, (depth, half_width) in itertools.product((-1, 1), BOXES):
        left, right = sorted((end * HALF_LENGTH, end * (HALF_LENGTH - depth)))
        pen.rectangle([view.pixel(left, -half_width), view.pixel(right, half_width)], outline=LINE)
    return picture


def _draw_header(pen: ImageDraw.ImageDraw, frame: Frame, names: tuple[str, str]) -> None:
    pen.rectangle([0, 0, WIDTH, HEADER], INK)
    score = "{} – {}".format(*frame.score.goals)
    if frame.mode.what in SHOOT_OUT or any(frame.score.penalties_scored):
        score += " ({} – {})".format(*frame.score.penalties_scored)
    left, right = (" ".join(name.split())[:LONGEST_NAME] for name in names)
    x, font = 10.0, _font(15)
    for text, colour in ((f"● {left} ", LEFT), (score, BALL), (f" {right} ■", RIGHT)):
        pen.text((x, HEADER / 2), text, colour, font, anchor="lm")
        x += pen.textlength(text, font)
    clock = f"{frame.mode.what.replace('_', ' ')}, cycle {frame.moment.cycle}"
    pen.text((WIDTH - 10, HEADER / 2), clock, BALL, font, anchor="rm")


def _stamp(picture: Image.Image, sprite: Image.Image, centre: Pixel) -> None:
    corner = round(centre[0] - sprite.width / 2), round(centre[1] - sprite.height / 2)
    picture.paste(sprite, corner, sprite)


@functools.cache
def _player(row: int, is_keeper: bool) -> Image.Image:
    """The teams differ in shape as well as in colour: circles on the left, squares on the right."""
    size, side = 2 * PLAYER_RADIUS * SHARPNESS, side_of(row)
    sprite = Image.new("RGBA", (size, size))
    pen = ImageDraw.Draw(sprite)
    draw = pen.ellipse if side is Side.LEFT else pen.rectangle
    edge, width = (BALL, 2 * SHARPNESS) if is_keeper else (INK, SHARPNESS)
    draw([0, 0, size - 1, size - 1], COLOURS[side], edge, width)
    pen.text((size / 2, size / 2), str(number_of(row)), INK, _font(12 * SHARPNESS), anchor="mm")
    return sprite.reduce(SHARPNESS)


@functools.cache
def _ball() -> Image.Image:
    size = 2 * BALL_RADIUS * SHARPNESS
    sprite = Image.new("RGBA", (size, size))
    ImageDraw.Draw(sprite).ellipse([0, 0, size - 1, size - 1], BALL, INK, SHARPNESS)
    return sprite.reduce(SHARPNESS)


@functools.cache
def _font(pixels: int) -> ImageFont.FreeTypeFont:
    file = Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans-Bold.ttf")
    return ImageFont.truetype(file, pixels)


def _palette() -> Image.Image:
    """Return our colours and the blends between them. With one palette, no frame flickers."""
    colours = [ImageColor.getrgb(name) for name in (GRASS, LINE, LEFT, RIGHT, BALL, INK)]
    blends = [np.linspace(a, b, BLENDS) for a, b in itertools.combinations(colours, 2)]
    palette = Image.new("P", (1, 1))
    palette.putpalette(np.unique(np.concatenate(blends).astype(np.uint8), axis=0).tobytes())
    return palette
