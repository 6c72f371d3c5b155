"""What is drawn on a film: the title, the scores along the top, and the verdict along the bottom."""

import numpy as np
from PIL import Image, ImageDraw

from dominoref.video.lettering import Lettering
from dominoref.video.storyboard import Caption
from referee.messages import Message, say
from referee.records.history import Replay
from vision.photos import Picture

SIZE = (1280, 720)
SCORES_PIXELS, VERDICT_PIXELS = 64, 80
STAGE_SIZE = (SIZE[0], SIZE[1] - SCORES_PIXELS - VERDICT_PIXELS)
MARGIN_PIXELS = 24
MOST_SIDES_ON_ONE_LINE = 4

# The pages' colours.
GROUND, TEXT, MUTED, BRASS, FOUL = "#0c1316", "#f4f1e8", "#a3b3b5", "#f3c35c", "#ff8576"
TONES = {"legal": "#62d9a0", "scoring": BRASS, "foul": FOUL, "result": BRASS}
SEATS = (
    "#6cc4ff",
    "#ffab66",
    "#c5a6ff",
    "#8fe08a",
    "#ff9cc8",
    "#ece27a",
    "#6fe3d8",
    "#d3c2ae",
    "#9db2ff",
    "#ff9b8a",
    "#c4e86b",
    "#eaa6f2",
)


def as_picture(image: Image.Image) -> Picture:
    return np.ascontiguousarray(np.asarray(image)[:, :, ::-1])


def seat_colour(seat: int) -> str:
    return SEATS[(seat - 1) % len(SEATS)]


class Graphics:
    def __init__(self, replay: Replay, lettering: Lettering, language: str) -> None:
        self._replay, self._lettering, self._language = replay, lettering, language
        setup = replay.setup
        self._sides = setup.teams or tuple((seat,) for seat in range(1, len(setup.players) + 1))
        team_names = [name if lettering.can_draw(name) else "" for name in setup.team_names]
        self._names = [
            next(iter(team_names[index:]), "") or " + ".join(setup.players[seat - 1] for seat in seats)
            for index, seats in enumerate(self._sides)
        ]
        self._canvas = np.zeros((SIZE[1], SIZE[0], 3), np.uint8)
        self._caption: Caption | None = None

    def title(self, highlights: bool) -> Picture:
        image = Image.new("RGB", SIZE, GROUND)
        draw, middle, width = ImageDraw.Draw(image), SIZE[0] / 2, SIZE[0] - 6 * MARGIN_PIXELS
        self._write(draw, (middle, 270), self._replay.setup.title, 84, width, TEXT, "mm")
        for row, line in enumerate(self._lettering.lines("  ·  ".join(self._names), 38, width)[:3]):
            self._write(draw, (middle, 370 + 50 * row), line, 38, width, BRASS, "mm")
        notes = [self._say("film.highlights")] * highlights + [self._replay.game.started[:10], "dominoref"]
        self._write(draw, (middle, 620), "  ·  ".join(notes), 26, width, MUTED, "mm")
        return as_picture(image)

    def around(self, stage: Picture, caption: Caption) -> Picture:
        """The answer is only good until the next call."""
        if caption != self._caption:
            self._caption = caption
            self._canvas[:SCORES_PIXELS] = as_picture(self._scores(caption))
            self._canvas[-VERDICT_PIXELS:] = as_picture(self._verdict(caption))
        self._canvas[SCORES_PIXELS:-VERDICT_PIXELS] = stage
        return self._canvas

    def _scores(self, caption: Caption) -> Image.Image:
        image = Image.new("RGB", (SIZE[0], SCORES_PIXELS), GROUND)
        draw, is_roomy = ImageDraw.Draw(image), len(self._sides) <= MOST_SIDES_ON_ONE_LINE
        left = 250 if is_roomy else 150
        self._write(draw, (MARGIN_PIXELS, 21), self._replay.setup.title, 20, left - 36, TEXT)
        self._write(
            draw, (MARGIN_PIXELS, 45), self._say("film.round", round=caption.round), 17, left - 36, MUTED
        )
        width = min(340, (SIZE[0] - left) / len(self._sides))
        for index, (seats, name) in enumerate(zip(self._sides, self._names, strict=True)):
            x = SIZE[0] - width * (len(self._sides) - index)
            draw.rounded_rectangle((x, 14, x + 5, SCORES_PIXELS - 14), 2, seat_colour(seats[0]))
            score = "" if self._replay.setup.scoring == "none" else str(caption.scores[seats[0] - 1])
            score += "?" * (bool(score) and seats[0] in caption.guessed)
            colour = BRASS if caption.tone == "scoring" and caption.seat in seats else TEXT
            if is_roomy:
                room = width - 60 - self._lettering.font(38).getlength(score)
                end = self._write(draw, (x + 16, 33), name, 24, room, MUTED)
                self._write(draw, (end + 14, 32), score, 38, width, colour)
            else:
                self._write(draw, (x + 12, 20), name, 16, width - 16, MUTED)
                self._write(draw, (x + 12, 43), score, 24, width - 16, colour)
        return image

    def _verdict(self, caption: Caption) -> Image.Image:
        image = Image.new("RGB", (SIZE[0], VERDICT_PIXELS), GROUND)
        if caption.tone is None:
            return image
        draw, middle, label = ImageDraw.Draw(image), VERDICT_PIXELS / 2, self._say(f"film.{caption.tone}")
        right = MARGIN_PIXELS + 36 + self._lettering.font(28).getlength(label)
        draw.rounded_rectangle((MARGIN_PIXELS, middle - 24, right, middle + 24), 14, TONES[caption.tone])
        self._write(draw, (MARGIN_PIXELS + 18, middle), label, 28, SIZE[0], GROUND)
        width = SIZE[0] - right - 2 * MARGIN_PIXELS
        for pixels, most_lines in ((30, 1), (24, 2), (19, 3)):
            if len(lines := self._lettering.lines(caption.sentence, pixels, width)) <= most_lines:
                break
        lines = [*lines[: most_lines - 1], *filter(None, [" ".join(lines[most_lines - 1 :])])]
        for row, line in enumerate(lines):
            y = middle + (row - (len(lines) - 1) / 2) * pixels * 1.25
            self._write(draw, (right + MARGIN_PIXELS, y), line, pixels, width, TEXT)
        return image

    def _write(
        self,
        draw: ImageDraw.ImageDraw,
        at: tuple[float, float],
        text: str,
        pixels: int,
        width: float,
        colour: str,
        anchor: str = "lm",
    ) -> float:
        """The answer is where text that starts at `at` ends."""
        text, font = self._lettering.clipped(text, pixels, width), self._lettering.font(pixels)
        draw.text(at, text, colour, font, anchor)
        return at[0] + font.getlength(text)

    def _say(self, code: str, **values: int) -> str:
        return say(Message(code, values), self._language)
