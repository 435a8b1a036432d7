"""The back: the blurb, some mazes from the book, and a place for the barcode."""

from dataclasses import replace
from functools import partial

from mazeprint.layout import paths
from mazeprint.layout.book import ornaments
from mazeprint.layout.book.cover.design import CoverDesign, card, headline
from mazeprint.layout.book.puzzles import Puzzle, levels_of
from mazeprint.layout.items import WHITE, Box, Group, Ink, Item, around
from mazeprint.layout.lettering import fitted_line, large_text, paragraphs
from mazeprint.layout.look import LEFT, MIDDLE, Role
from mazeprint.layout.maze.drawing import Drawing
from mazeprint.layout.maze.fitting import Slot

_TITLE, _BLURB, _FACT, _CAPTION = Role(52, 900), Role(20, 600), Role(21, 800), Role(13, 800)
_SHORT_BLURB = 350  # characters; a longer one takes a row of mazes' place, and is not centred
_LONGEST_CAPTION = 20  # characters
_ARRANGEMENTS = ((3, 2), (3, 1), (2, 1), (1, 1))  # columns and rows of mazes, the best first


def items(cover: CoverDesign) -> list[Item]:
    matter, zoom, barcode = cover.plan.design.matter, cover.look.zoom, cover.panels.barcode
    safe = cover.panels.safe("back")
    box = safe.grown(-7 * zoom)._replace(bottom=barcode.top - 9 * zoom)
    blurb = _blurb(cover, box.band(0.145, 0.4 if len(matter.blurb) <= _SHORT_BLURB else 0.66))
    top = box.band(0.16, 1).top
    if blurb:
        top = around(item.bounds for item in blurb).bottom + 7 * zoom
    return [
        *headline(matter.title, _TITLE, box.band(0.01, 0.105).inset(bottom=1.5 * zoom), cover),
        *blurb,
        *_samples(cover, box._replace(top=top)),
        *_facts(cover, barcode._replace(left=box.left, right=barcode.left - 4 * zoom)),
    ]


def _blurb(cover: CoverDesign, box: Box) -> list[Item]:
    """The blurb, on a card that is as tall as it needs."""
    text, rim = cover.plan.design.matter.blurb, 7 * cover.look.zoom
    if not text:
        return []
    align = MIDDLE if len(text) <= _SHORT_BLURB else LEFT
    lines = paragraphs(text, _BLURB, box.grown(-rim), cover.look, "blurb", 0, align)
    return [*card(box._replace(bottom=lines[-1].y + 0.4 * lines[-1].size + rim), cover), *lines]


def _facts(cover: CoverDesign, box: Box) -> list[Item]:
    """A list with stars for bullets."""
    plan, look = cover.plan, cover.look
    facts = [levels_of(plan.puzzles, look.words)]
    if plan.design.key == "page":
        facts.append(look.words.with_keys)
    items: list[Item] = []
    for place, fact in enumerate(filter(None, facts)):
        baseline = box.centre[1] + (1.6 * place - 0.45) * look.size(_FACT)
        row, radius = box._replace(bottom=baseline), 0.42 * look.size(_FACT)
        text = fitted_line(fact, _FACT, row.inset(left=3 * radius), look)
        star = paths.star(row.left + radius, row.bottom - 0.8 * radius, radius)
        items += [Ink(star, cover.palette.bright), replace(text, color=WHITE)]
    return items


def _samples(cover: CoverDesign, box: Box) -> list[Item]:
    """As many sample mazes as are clear at their size."""
    for cols, rows in _ARRANGEMENTS:
        places = _places(box, cols, rows, 5 * cover.look.zoom)
        if places[0].height < 0.85 * places[0].width and rows > 1:
            continue
        slot = _slot(cover, places[0])
        clear = [
            puzzle
            for puzzle in cover.plan.puzzles
            if ornaments.is_printable(puzzle.footprint, slot)
        ]
        if len(clear) >= len(places):
            shown = zip(_varied(clear, len(places)), places, strict=True)
            return [item for puzzle, place in shown for item in _sample(cover, puzzle, place)]
    return []


def _places(box: Box, cols: int, rows: int, gap: float) -> list[Box]:
    width = (box.width + gap) / cols
    height = min((box.height + gap) / rows, 1.45 * width)
    top = box.top + (box.height + gap - rows * height) / 2
    first = Box(box.left, top, box.left + width - gap, top + height - gap)
    return [first.moved(col * width, row * height) for row in range(rows) for col in range(cols)]


def _varied(puzzles: list[Puzzle], wanted: int) -> list[Puzzle]:
    """Pick a maze from each part of the book, unlike the rest. Every other one is a picture."""

    def traits(puzzle: Puzzle) -> set[object]:
        recipe = puzzle.recipe
        return {puzzle.captions, puzzle.shape, (recipe.grid, recipe.shape, puzzle.style)}

    def appeal(puzzle: Puzzle, wants_picture: bool) -> float:
        new_traits = len(traits(puzzle) - seen)
        return new_traits + 1.5 if _is_picture(puzzle) == wants_picture else new_traits

    front = ornaments.featured_puzzle(puzzles)
    chosen, seen = [], traits(front) if front else set()
    for turn in range(wanted):
        stretch = puzzles[turn * len(puzzles) // wanted : (turn + 1) * len(puzzles) // wanted]
        best = max(stretch, key=partial(appeal, wants_picture=turn % 2 == 0))
        chosen.append(best)
        seen |= traits(best)
    return chosen


def _is_picture(puzzle: Puzzle) -> bool:
    return puzzle.recipe.fingerprint is not None


def _slot(cover: CoverDesign, place: Box) -> Slot:
    look = replace(cover.look, zoom=0.3 * cover.look.zoom)
    space = place.grown(-2.5 * cover.look.zoom).inset(bottom=1.3 * cover.look.size(_CAPTION))
    return ornaments.wordless_slot(space, look)


def _sample(cover: CoverDesign, puzzle: Puzzle, place: Box) -> list[Item]:
    slot, look = _slot(cover, place)._replace(icons=puzzle.captions.icons), cover.look
    caption = place._replace(top=slot.space.bottom).grown(-1.5 * look.zoom)
    title, level = puzzle.captions.title, look.words.level.format(puzzle.info.level)
    name = title if title and len(title) <= _LONGEST_CAPTION else level
    return [
        *card(place, cover),
        Group("sample", Drawing(puzzle.figure(), slot).puzzle),
        *large_text(name, _CAPTION, caption, look, cover.palette.ink),
    ]
