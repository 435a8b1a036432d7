"""Checked options as the small values that layout takes. Lengths and papers are parsed here."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from mazeprint.errors import InputError
from mazeprint.frozen.characters import clusters
from mazeprint.layout.book import kdp
from mazeprint.layout.book.binding import Binding
from mazeprint.layout.book.design import BookDesign, Matter
from mazeprint.layout.colors import GREY, route_beside
from mazeprint.layout.icons import Icon, Icons
from mazeprint.layout.items import BLACK
from mazeprint.layout.look import Look
from mazeprint.layout.page.paper import PageSetup
from mazeprint.layout.page.proportions import Place, space_in
from mazeprint.layout.page.text import Captions, Footer
from mazeprint.layout.page.worksheet import SheetDesign
from mazeprint.options import values
from mazeprint.options.book import BookOptions
from mazeprint.options.printing import CaptionOptions, PrintOptions
from mazeprint.readers.artwork import read_artwork
from mazeprint.render.png import Raster
from mazeprint.units import PAPERS
from mazeprint.words import NAME, words_in

_LEAST_SPACE = 15  # millimetres, for a maze
_HERO_SIDE = 1350  # pixels: 300 dpi on the largest cover


def sheet_design(options: PrintOptions) -> SheetDesign:
    return SheetDesign(
        page_setup(options),
        _look(options, route_beside(options.color)),
        captions_of(options, options.mono),
        name_line=options.name_line is not False,
        footer=Footer(options.footer, options.footer_text),
        bare=options.bare,
    )


def book_design(options: BookOptions, seed: int) -> BookDesign:
    if options.bare:
        raise InputError("book_not_bare", "bare")
    binding = binding_of(options)
    is_black_ink = binding.kind == "kdp" and not kdp.STOCKS[binding.stock].has_colour
    route = GREY if is_black_ink else route_beside(options.color)
    look = _look(options, route).on(binding.setup.paper)
    look = replace(look, mono=options.mono or is_black_interior(options))
    return BookDesign(
        binding,
        look,
        _matter(options, look, seed),
        name_line=bool(options.name_line),
        footer=Footer(options.footer, options.footer_text),
        single_sided=options.single_sided,
        key=options.key or "page",
        keys_per_page=options.keys_per_page,
        keys_are_told="keys_per_page" in options.model_fields_set,
    )


def is_black_interior(options: BookOptions) -> bool:
    """KDP prints white and cream paper in black ink, so there a colour has to be asked for."""
    asks_for_colour = options.color or options.wall_color or options.route_color
    has_colour = kdp.STOCKS[options.stock].has_colour or asks_for_colour
    return options.binding == "kdp" and not has_colour


def captions_of(options: CaptionOptions, mono: bool, opaque: bool = False) -> Captions:
    def icon(end: str) -> Icon | None:
        if (picture := getattr(options, f"{end}_picture")) is None:
            return getattr(options, f"{end}_icon") or None
        read = partial(read_artwork, picture, f"{end}_picture")
        large = read(False, True, _HERO_SIDE) if opaque else None
        return read(mono, opaque)._replace(for_cover=large)

    def scenery() -> Iterator[Icon]:
        for item in options.scenery or ():
            if isinstance(item, str):
                yield from clusters(item)
            else:
                yield read_artwork(item, "scenery", mono, opaque)

    icons = Icons(icon("start"), icon("finish"), scenery=tuple(scenery()))
    return Captions(options.title, options.instructions, icons)


def typed_icons(options: CaptionOptions) -> Icons:
    """The emoji at the ends, which need no file to be read."""
    return Icons(options.start_icon, options.finish_icon)


def raster_of(options: PrintOptions) -> Raster:
    return Raster(options.dpi, options.transparent)


def page_setup(options: PrintOptions, folded: bool = False) -> PageSetup:
    width, height = values.paper(options.paper)
    if folded:
        width, height = max(width, height) / 2, min(width, height)
    elif options.landscape is not None and options.landscape != (width > height):
        width, height = height, width
    margin = None if options.margin is None else values.length(options.margin)
    may_turn = options.landscape is None and options.paper in PAPERS
    setup = PageSetup((width, height), margin, may_turn)
    if margin is not None:
        _check_margin(setup, options)
    return setup


def _check_margin(setup: PageSetup, options: PrintOptions) -> None:
    edge_to_edge = setup._replace(own_margin=0)
    whole = edge_to_edge.content
    space = whole if options.bare else space_in(Place(setup.paper, whole))
    most = (min(space.width, space.height) - _LEAST_SPACE) / 2
    if setup.margin > most:
        given = {"margin": options.margin, "paper": options.paper}
        raise InputError("margin_leaves_no_room", "margin", most=max(0, int(most)), **given)


def _look(options: PrintOptions, usual_route: str) -> Look:
    return Look(
        options.lang,
        options.font,
        BLACK if options.mono else options.wall_color or BLACK,
        GREY if options.mono else options.route_color or usual_route,
        values.length(options.wall_width) if options.wall_width else None,
        None if options.mono else options.color,
        mono=options.mono,
        large_print=options.large_print,
        words=words_in(options.lang).reworded(options.words or {}),
    )


def binding_of(options: BookOptions) -> Binding:
    if options.binding == "fold" and options.landscape:
        raise InputError("fold_not_landscape", "landscape")
    setup = page_setup(options, folded=options.binding == "fold")
    if options.binding == "kdp":
        kdp.check_trim(setup.paper, setup.margin)
    return Binding(options.binding, setup, options.stock)


def _matter(options: BookOptions, look: Look, seed: int) -> Matter:
    is_class_set = options.names is not None
    usual_title = look.words.maze if is_class_set else look.words.mazes
    title = usual_title if options.title is None else options.title
    return Matter(
        look.words.mazes
        if options.title is None or (is_class_set and NAME.search(title))
        else title,
        values.line(title),
        options.subtitle or "",
        not is_class_set if options.title_page is None else options.title_page,
        options.author or "",
        options.copyright or "",
        options.intro or "",
        options.blurb or "",
        options.section_pages,
        seed,
    )
