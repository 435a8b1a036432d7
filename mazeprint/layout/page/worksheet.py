"""One puzzle and its key: the same layout, the key with one more stroke."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from mazeprint.boxes import around
from mazeprint.errors import InputError
from mazeprint.layout.items import Group, Item, Page
from mazeprint.layout.look import Look
from mazeprint.layout.maze.drawing import Drawing
from mazeprint.layout.maze.figure import Figure
from mazeprint.layout.page.paper import PageSetup
from mazeprint.layout.page.slots import needs_tight_text, only_slot
from mazeprint.layout.page.text import Captions, Footer, Frame, MazeInfo, PageText, frame

WORTH_TURNING = 1.2  # how much larger the maze must come out for the paper to be turned unasked
_BARE_MARGIN = 2.0


class SheetDesign(NamedTuple):
    setup: PageSetup
    look: Look = Look()
    captions: Captions = Captions()
    name_line: bool = True
    footer: Footer = Footer()
    bare: bool = False

    @property
    def title(self) -> str:
        return self.look.words.maze if self.captions.title is None else self.captions.title


@dataclass(frozen=True)
class Sheet:
    design: SheetDesign
    frame: Frame
    drawing: Drawing

    @property
    def puzzle(self) -> Page:
        return self._page(self.frame.on_puzzle, self.drawing.puzzle)

    @property
    def key(self) -> Page:
        return self._page(self.frame.on_key, self.drawing.key)

    def _page(self, text: list[Item], maze: tuple[Item, ...]) -> Page:
        paper, margin, _ = self.design.setup
        if not self.design.bare:
            return Page(*paper, (*text, *maze))
        whole = self.drawing.key if self.drawing.figure.additions else self.drawing.puzzle
        cut = around(item.bounds for item in whole)
        cut = cut.grown(_BARE_MARGIN if margin is None else margin)
        return Page(cut.width, cut.height, (Group("maze", maze, (-cut.left, -cut.top)),))


def lay_out(figure: Figure, design: SheetDesign, info: MazeInfo | None) -> Sheet:
    upright, least_scale = _sheet(figure, design, info), 0.0
    if design.setup.may_turn and figure.bounds.width > figure.bounds.height:
        with suppress(InputError):  # its labels may fit only the other way round
            least_scale = WORTH_TURNING * upright.drawing.fit.scale
        with suppress(InputError):  # the margins may leave no space that way round
            turned = _sheet(figure, design._replace(setup=design.setup.turned()), info)
            if turned.drawing.fit.scale > least_scale:
                return turned
    return upright


def _sheet(figure: Figure, design: SheetDesign, info: MazeInfo | None) -> Sheet:
    has_labels = figure.footprint.has_labels
    look = replace(design.look.on(design.setup.paper), school=has_labels, is_brief=design.bare)
    look = look.accented(design.captions.accent)
    footprint, icons = figure.footprint, design.captions.icons
    texts = _page_texts(design, info, needs_tight_text(footprint, icons, design.setup.paper))
    framed = frame(*texts, design.setup.content, look)
    slot = only_slot(footprint, icons, framed.space, design.setup.paper, look)
    return Sheet(design, framed, Drawing(figure, slot))


def _page_texts(
    design: SheetDesign, info: MazeInfo | None, is_tight: bool
) -> tuple[PageText, PageText]:
    """The key says that it is one where the name would go, or else in place of the instructions."""
    if design.bare:
        return PageText(), PageText()
    puzzle = PageText(
        name_line=design.name_line,
        title=design.title,
        instructions=design.captions.instructions_in(design.look),
        footer=design.footer.of(info),
        is_tight=is_tight,
    )
    if design.name_line:
        return puzzle, puzzle._replace(name_line=False, head=design.look.words.key)
    return puzzle, puzzle._replace(instructions=None, notice=design.look.words.key)
