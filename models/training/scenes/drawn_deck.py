"""A deck of our own, in a design made up on the spot."""

from collections.abc import Callable

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from pokergrid.models.training.scenes import artwork
from pokergrid.models.training.scenes.lettering import installed_fonts, stamp, word_mask
from pokergrid.models.training.scenes.pips import PLACES, pip_masks
from pokergrid.models.training.scenes.rng import Colour, Rng
from pokergrid.scoring.cards import DECK, JOKER, Card, Rank, Suit
from pokergrid.vision.arrays import Pixels
from pokergrid.vision.reading import BACK

WIDTH, HEIGHT = SIZE = (250, 350)
CARDS = {card.code: card for card in DECK}
LETTERED_RANKS = (Rank.ACE, Rank.JACK, Rank.QUEEN, Rank.KING)
RUSSIAN = ("Т", "В", "Д", "К")
FOREIGN_LETTERS = [
    ("A", "B", "D", "K"),
    ("1", "V", "D", "R"),
    ("A", "V", "D", "R"),
    ("E", "Kn", "D", "K"),
    ("A", "B", "V", "H"),
    ("1", "B", "V", "H"),
    ("A", "W", "D", "K"),
    ("Es", "B", "D", "K"),
    ("A", "G", "D", "K"),
    *[RUSSIAN] * 2,
]


class DrawnDeck:
    """`borrow` gives another deck's card, whose picture then fills our frame. A `plain` deck is an everyday one."""

    def __init__(
        self, rng: Rng, borrow: Callable[[str], Pixels] | None = None, plain: bool = False, four_indices: bool = False
    ) -> None:
        self.rng = rng
        self.borrow = borrow
        fonts = installed_fonts()
        self.font = rng.choice(fonts.slanted if not plain and rng.one_in(12) else fonts.upright)
        self.boldness = rng.choice((0, 0, 0, 1, 1, 2, 3))
        foreign = not plain and rng.one_in(3.3)
        alphabets = [letters for letters in FOREIGN_LETTERS if fonts.cyrillic or letters != RUSSIAN]
        self.letters = dict(zip(LETTERED_RANKS, rng.choice(alphabets) if foreign else "AJQK", strict=True))
        if tuple(self.letters.values()) == RUSSIAN:
            self.font = rng.choice(fonts.cyrillic)
        self.pips = pip_masks(rng)
        self.is_dark = not plain and rng.one_in(5.5)
        self.is_novelty = self.is_dark or (not plain and rng.one_in(6))
        self.paper, self.inks = self._colours(four_colour=not plain and rng.one_in(7))
        self.is_jumbo = rng.one_in(3)
        self.has_four_indices = rng.one_in(5 if self.is_jumbo else 3) or four_indices
        self.index_height = rng.uniform(48, 94) if self.is_jumbo else rng.uniform(19, 46)
        self.index_width = min(66, self.index_height * rng.uniform(0.42, 0.9))
        self.index_pip = self.index_width * rng.uniform(0.8, 1.15)
        self.index_at = (rng.uniform(6, 16) + self.index_width / 2, rng.uniform(9, 22) + self.index_height / 2)
        self.index_gap = rng.uniform(2, 9)
        self.ten_stretch = rng.uniform(1, 1.4)
        self.pip_stretch = rng.uniform(1, 1.35)
        side = self.index_at[0] + self.index_width / 2 + rng.uniform(2, 8)
        self.frame = (int(side), int(rng.uniform(40, 85) if self.is_jumbo else rng.uniform(18, 45)))
        self.pip_size = (WIDTH - 2 * side) * rng.uniform(0.24, 0.33)
        self.frames_numbers = rng.one_in(2 if self.is_jumbo else 15)
        self.frames_courts = not rng.one_in(4)
        self.frame_colour = rng.choice([self.inks[Suit.SPADES], (40, 60, 150), rng.colour()])
        tinted = self.frames_numbers and not self.is_dark and rng.one_in(2)
        self.panel = rng.colour((0.1, 0.6), (0.08, 0.3), (0.92, 1)) if tinted else self.paper
        self.palette = [*(rng.colour() for _ in range(4)), (25, 25, 30)]
        if self.is_dark:
            self.palette = [self.inks[Suit.HEARTS], self.paper, self.inks[Suit.SPADES]]
        elif plain or not rng.one_in(3):
            self.palette = artwork.COURT_COLOURS
        self.back = np.asarray(artwork.back(rng, SIZE))

    def face(self, name: str) -> Pixels:
        if name == BACK:
            return self.back
        canvas = Image.new("RGB", SIZE, self.paper)
        if name == JOKER.code:
            self._draw_joker(canvas)
            return np.asarray(canvas)
        card = CARDS[name]
        if card.rank is Rank.ACE:
            self._draw_ace(canvas, card.suit)
        elif card.rank > Rank.TEN:
            self._draw_court(canvas, card)
        else:
            self._draw_pips(canvas, card)
        for _ in range(2):
            self._draw_index(canvas, card)
            canvas = canvas.rotate(180)
        return np.asarray(canvas)

    def _colours(self, four_colour: bool) -> tuple[Colour, dict[Suit, Colour]]:
        colour = self.rng.colour
        red = colour((-0.04, 0.03), (0.7, 1), (0.6, 0.95))
        if self.is_dark:
            light = colour(saturation=(0, 0.1), value=(0.7, 1))
            warm = self.rng.choice([red, colour((0.07, 0.14), (0.4, 0.85), (0.7, 1))])
            if self.rng.one_in(2.5):
                return colour(value=(0.25, 0.7), saturation=(0.5, 1)), dict.fromkeys(Suit, light)
            return colour(value=(0.04, 0.18)), {suit: warm if suit.is_red else light for suit in Suit}
        black = colour(saturation=(0, 0.4), value=(0.03, 0.2))
        inks = {suit: red if suit.is_red else black for suit in Suit}
        if four_colour and self.rng.one_in(2):
            # Children's decks give the suits any colours, so that only the shapes tell.
            inks = {suit: colour(saturation=(0.5, 1), value=(0.3, 0.85)) for suit in Suit}
        elif four_colour:
            inks[Suit.CLUBS] = colour((0.3, 0.42), (0.7, 1), (0.35, 0.65))
            inks[Suit.DIAMONDS] = colour(self.rng.choice([(0.56, 0.66), (0.06, 0.11)]), (0.7, 1), (0.6, 0.9))
        return colour((0.08, 0.16), (0, 0.1), (0.93, 1)), inks

    def _pip(self, canvas: Image.Image, suit: Suit, at: tuple[float, float], width: float, flip: bool = False) -> None:
        stamp(canvas, self.pips[suit], self.inks[suit], at, (width, width * self.pip_stretch), flip)

    def _draw_index(self, canvas: Image.Image, card: Card) -> None:
        word = self.letters.get(card.rank, card.rank.label)
        mask = word_mask(word, self.font, self.boldness)
        width = self.index_width * (self.ten_stretch if len(word) > 1 else {"1": 0.55, "J": 0.8}.get(word, 1))
        x, y = self.index_at
        pip_y = y + self.index_height / 2 + self.index_gap + self.index_pip * self.pip_stretch / 2
        for column in (x, WIDTH - x) if self.has_four_indices else (x,):
            stamp(canvas, mask, self.inks[card.suit], (column, y), (width, self.index_height))
            self._pip(canvas, card.suit, (column, pip_y), self.index_pip)

    def _draw_frame(self, canvas: Image.Image, fill: Colour | None) -> None:
        x, y = self.frame
        ImageDraw.Draw(canvas).rectangle((x, y, WIDTH - x, HEIGHT - y), fill, self.frame_colour, 2)

    def _draw_pips(self, canvas: Image.Image, card: Card) -> None:
        if self.frames_numbers:
            self._draw_frame(canvas, self.panel)
        across = WIDTH / 2 - self.frame[0] - self.pip_size / 2 - 4
        down = HEIGHT / 2 - self.frame[1] - self.pip_size * self.pip_stretch / 2 - 5
        for x, y in PLACES[card.rank]:
            self._pip(canvas, card.suit, (WIDTH / 2 + x * across, HEIGHT / 2 + y * down), self.pip_size, y > 0)

    def _draw_ace(self, canvas: Image.Image, suit: Suit) -> None:
        rng, ink = self.rng, self.inks[suit]
        if self.frames_numbers:
            self._draw_frame(canvas, self.panel)
        room = WIDTH - 2 * self.frame[0]
        is_ornate = rng.one_in(1.25 if suit is Suit.SPADES or self.is_novelty else 10)
        if is_ornate and rng.one_in(2):
            artwork.flourish(canvas, rng, [ink, self.paper], (room, rng.randint(150, 270)))
        size = room * rng.uniform(0.55, 0.95) if is_ornate else self.pip_size * rng.uniform(1, 1.6)
        self._pip(canvas, suit, (WIDTH / 2, HEIGHT / 2), size)
        if is_ornate:
            inks = [ink, self.paper, *self.palette[:1] * self.is_novelty]
            artwork.flourish(
                canvas, rng, inks, (int(size * rng.uniform(0.55, 0.95)), int(size * rng.uniform(0.55, 1.1)))
            )
            for line in range(rng.randint(0, 3)):
                artwork.small_print(canvas, rng, ink, 270 + 18 * line, rng.uniform(6, 15))

    def _draw_court(self, canvas: Image.Image, card: Card) -> None:
        x, y = self.frame
        size = (WIDTH - 2 * x, HEIGHT - 2 * y)
        if self.is_novelty and not self.is_dark:
            # A cartoon from edge to edge, with a notch of paper for each index.
            ground = self.rng.choice([self.paper, self.rng.colour(value=(0.05, 0.6))])
            canvas.paste(artwork.figure(self.rng, (WIDTH - 24, HEIGHT - 24), ground, self.palette), (12, 12))
            notch = (x, int(self.index_at[1] + self.index_height / 2 + self.index_pip * self.pip_stretch + 14))
            for _ in range(2):
                for left in (0, WIDTH - x) if self.has_four_indices else (0,):
                    canvas.paste(self.paper, (left, 0, left + notch[0], notch[1]))
                canvas.paste(canvas.rotate(180))
            return
        if self.borrow:
            art = Image.fromarray(self.borrow(card.code)[35:-35, 45:-45]).resize(size)
            if self.is_dark:
                art = ImageOps.colorize(art.convert("L"), self.inks[self.rng.choice(list(Suit))], self.paper)
            canvas.paste(art, self.frame)
        elif self.palette is not artwork.COURT_COLOURS and self.rng.one_in(3):
            canvas.paste(artwork.figure(self.rng, size, self.panel, self.palette), self.frame)
        else:
            top = artwork.figure(self.rng, (size[0], size[1] // 2), self.panel, self.palette)
            width = self.pip_size * 0.8
            self._pip(top, card.suit, (width / 2 + 5, width * self.pip_stretch / 2 + 6), width)
            canvas.paste(artwork.double_ended(top), self.frame)
        if self.frames_courts:
            self._draw_frame(canvas, None)

    def _draw_joker(self, canvas: Image.Image) -> None:
        rng, ink = self.rng, self.inks[self.rng.choice(list(Suit))]
        colours = rng.choice([self.palette, [self.paper, ink], [*(rng.colour() for _ in range(3)), ink]])
        size = (rng.randint(110, 170), rng.randint(150, 270))
        corner = ((WIDTH - size[0]) // 2, (HEIGHT - size[1]) // 2)
        if self.borrow and not self.is_dark and rng.one_in(2):
            canvas.paste(Image.fromarray(self.borrow(JOKER.code)[40:-40, 45:-45]).resize(size), corner)
        elif rng.one_in(3):
            artwork.flourish(canvas, rng, colours, size)
        else:
            outline = Image.new("L", size)
            ImageDraw.Draw(outline).ellipse((0, -size[1] // 4, *size), 255)
            canvas.paste(artwork.figure(rng, size, self.paper, colours), corner, outline)
        if rng.one_in(3):
            artwork.small_print(canvas, rng, ink, rng.uniform(290, 325), rng.uniform(8, 20))
        x, step, mark = min(self.index_at[0], 28), rng.uniform(16, 34), rng.randrange(6)
        word = rng.choice(["JOKER"] * 5 + ["Joker", "JOLLY"])
        for _ in range(2):
            for column in (x, WIDTH - x) if self.has_four_indices and mark < 2 else (x,):
                self._draw_joker_mark(canvas, mark, word, column, step, ink)
            canvas.paste(canvas.rotate(180))

    def _draw_joker_mark(self, canvas: Image.Image, mark: int, word: str, x: float, step: float, ink: Colour) -> None:
        pen, radius = ImageDraw.Draw(canvas), step * 0.55
        if mark == 0:
            artwork.star(pen, (x, 30), radius, ink)
        elif mark == 1:
            pen.ellipse((x - radius, 30 - radius, x + radius, 30 + radius), ink)
            artwork.star(pen, (x, 30), radius, self.paper)
        else:
            for place, letter in enumerate(word):
                at = (x + place * step * 0.7, 24) if mark == 2 else (x, 14 + (place + 0.5) * step)
                stamp(canvas, word_mask(letter, self.font, self.boldness), ink, at, (step * 0.65, step * 0.85))
