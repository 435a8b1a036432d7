"""One puzzle and its key: the same layout, the key with one more stroke."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from mazeprint.errors import InputError
from mazeprint.layout.items import Box, Group, Item, Page, around
from mazeprint.layout.look import HEADING, LABEL, MIDDLE, TITLE, Look, look_of
from mazeprint.layout.maze.drawing import NARROWEST_CORRIDOR, Drawing, Fit, fit, marks_of
from mazeprint.layout.maze.figure import Figure, Footprint
from mazeprint.layout.page import furniture
from mazeprint.layout.page.paper import Paper, content_of, paper_of
from mazeprint.options import values
from mazeprint.options.printing import PrintOptions

_WORTH_TURNING = 1.2  # how much larger the maze must come out for the paper to be turned unasked
_BARE_MARGIN = 2.0


class Imprint(NamedTuple):
    """What the footer says of a maze of ours."""

    id: str
    level: int


class Frame(NamedTuple):
    """A page's furniture, and the space that is left for the maze."""

    paper: Paper
    look: Look
    on_puzzle: list[Item]
    on_key: list[Item]
    space: Box


@dataclass(frozen=True)
class Sheet:
    frame: Frame
    drawing: Drawing
    options: PrintOptions

    @cached_property
    def puzzle(self) -> Page:
        return self._page(self.frame.on_puzzle, self.drawing.puzzle)

    @cached_property
    def key(self) -> Page:
        return self._page(self.frame.on_key, self.drawing.key)

    def _page(self, furnishing: list[Item], maze: tuple[Item, ...]) -> Page:
        if not self.options.bare:
            return Page(*self.frame.paper, (*furnishing, *maze))
        margin = values.length(self.options.margin) if self.options.margin else _BARE_MARGIN
        cut = around(item.bounds for item in self.drawing.puzzle).grown(margin)
        return Page(cut.width, cut.height, (Group("maze", maze, (-cut.left, -cut.top)),))


def lay_out(figure: Figure, options: PrintOptions, imprint: Imprint | None) -> Sheet:
    frame, _ = _best_frame(figure.footprint, options, imprint)
    drawing = Drawing(figure, frame.space, marks_of(frame.look, options), frame.look)
    return Sheet(frame, drawing, options)


def fineness_warning(
    footprint: Footprint, corridor: float, options: PrintOptions, cure: str | None = None
) -> list[str]:
    """If the corridors are too narrow for a pencil: a warning that names a paper that fits."""
    if corridor >= NARROWEST_CORRIDOR:
        return []
    cure = cure or _larger_paper(footprint, options)
    return [f"the corridors are {corridor:.2g} mm wide, too narrow for a pencil; {cure}"]


def _larger_paper(footprint: Footprint, options: PrintOptions) -> str:
    side = max(footprint.width, footprint.height) * NARROWEST_CORRIDOR / footprint.corridor
    longer = [100 * step for step in range(5, 51) if 100 * step > side]
    posters = [f"{round(length * 0.707, -1):.0f}x{length}mm" for length in longer]
    for paper in (*values.PAPERS, *posters):
        trial = PrintOptions(
            paper=paper, start_icon=options.start_icon, finish_icon=options.finish_icon
        )
        if max(values.paper(paper)) > max(side, *values.paper(options.paper)) and (
            _best_frame(footprint, trial, Imprint("", 1))[1].corridor >= NARROWEST_CORRIDOR
        ):
            return f"--paper {paper} would fit"
    return "no paper is large enough, so use fewer cells"


def _best_frame(
    footprint: Footprint, options: PrintOptions, imprint: Imprint | None
) -> tuple[Frame, Fit]:
    def trial(paper: Paper) -> tuple[Frame, Fit]:
        frame = _frame(paper, options, imprint)
        return frame, fit(footprint, frame.space, marks_of(frame.look, options), frame.look)

    paper = paper_of(options)
    upright = trial(paper)
    may_turn = options.landscape is None and options.paper in values.PAPERS
    if may_turn and footprint.width > footprint.height:
        with suppress(InputError):  # the margins may leave no room that way round
            turned = trial((paper[1], paper[0]))
            if turned[1].scale > _WORTH_TURNING * upright[1].scale:
                return turned
    return upright


def _frame(paper: Paper, options: PrintOptions, imprint: Imprint | None) -> Frame:
    look, box = look_of(options, paper), content_of(options, paper)
    if options.bare:
        return Frame(paper, look, [], [], box)
    words, top = look.words, box.top
    name_line: list[Item] = []
    foot: list[Item] = []
    if options.name_line is not False:
        name_line, box = furniture.name_line(box, look)
    title, box = furniture.centred(title_of(options, look), TITLE, box, look, after=1)
    below_title = box.top
    asked = words.instructions if options.instructions is None else options.instructions
    instructions, box = furniture.instruction_slot(asked, box, look)
    if imprint and options.footer:
        level = words.level.format(imprint.level)
        foot, box = furniture.footer(box, look, level, f"ID {imprint.id}", imprint.level)

    # The key says so where the name would go, or else in place of the instructions.
    role, y = (HEADING, top) if name_line else (LABEL, below_title)
    says_key = look.text(words.key, role, box.centre[0], y + look.size(role), MIDDLE)
    on_key = [says_key, *title, *(instructions if name_line else []), *foot]
    return Frame(paper, look, [*name_line, *title, *instructions, *foot], on_key, box)


def title_of(options: PrintOptions, look: Look) -> str:
    return look.words.maze if options.title is None else options.title
