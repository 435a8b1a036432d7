"""Who stands for a book on its cover and its title page, and in which setting."""

from collections import Counter
from collections.abc import Iterator, Sequence

from mazeprint.frozen.characters import clusters
from mazeprint.layout import emoji
from mazeprint.layout.book.puzzles import Puzzle
from mazeprint.layout.book.volume import Volume
from mazeprint.layout.icons import Artwork, Icon, plain
from mazeprint.layout.scene.panorama import Cast
from mazeprint.layout.scene.settings import setting_of

# The drawings that are still charming at the size of a hand, and then those that will do.
_ANIMALS = frozenset("🐕🐈🐇🐒🐢🐧🐘🐅🦁🦛🦒🦓🐄🐎🐖🐓🐤🐣🦆🐿🦔🦉🦌🦜🦩🐪🐝🐌🐠🐙🐬🐳🦀🦭🦈")
_STARS = _ANIMALS | {*clusters("🦕🦖🐉🦄🧚🧸⛄🎅👻🎃🚀🛸🧑‍🚀🚂🚒🚌🚜🚁🚓🚚🚕")}
_FACES = frozenset(clusters("🐸🦊🐼🐭🐮🐯🐰🐱🐵🐶🐷🐹🐻🐨🐞🦋🦇👽🤖🧙🧛🧝👸🤴👼🤠"))
PRIZE = "🏆"  # for a hero who has no goal
_PLAIN_SETTINGS = ("meadow", "forest", "beach", "farm", "jungle")  # which suit any book
_OTHER_SETTINGS = ("desert", "night", "sea", "snow", "space", "sweets", "town")


def cast_of(puzzles: Sequence[Puzzle], volume: Volume) -> Cast:
    """A featured scene's hero, or else one of the best of its scenes, or of its other mazes."""
    with_heroes = [puzzle for puzzle in puzzles if puzzle.captions.icons.start]
    scenes = [puzzle for puzzle in with_heroes if puzzle.recipe.scene]
    featured = [puzzle for puzzle in scenes if puzzle.featured]
    casts = [cast for puzzle in featured or scenes or puzzles for cast in _casts(puzzle)]
    if not (casts := casts if featured else _typical(casts, puzzles)):
        return _stock_cast(puzzles, volume)
    casts = casts if scenes else _at_home(casts, puzzles, volume)
    star = volume.pick("hero", sorted(dict.fromkeys(c.hero for c in casts), key=_name))
    setting = volume.pick("setting", sorted({cast.setting for cast in casts if cast.hero == star}))
    cast = next(cast for cast in casts if (cast.setting, cast.hero) == (setting, star))
    everyone = [one for puzzle in scenes for one in _casts(puzzle)] or casts
    others = (one.hero for one in everyone if one.setting == setting and one.hero not in cast[1:3])
    friends = {plain(hero): hero for hero in others if _appeal(hero) > 1}
    return cast._replace(friends=tuple(friends.values()))


def has_icons(puzzles: Sequence[Puzzle]) -> bool:
    return any(p.recipe.scene or p.captions.icons.start or p.captions.icons.finish for p in puzzles)


def _casts(puzzle: Puzzle) -> Iterator[Cast]:
    """Outside a scene the better figure may be at the finish, as a dinosaur is after its egg."""
    icons, setting = puzzle.captions.icons, puzzle.recipe.scene or ""
    start, finish, *_ = icons
    if start:
        yield Cast(setting, start, finish or PRIZE, icons.scenery)
    if finish and not setting and (not start or _appeal(finish) > _appeal(start)):
        yield Cast(setting, finish, start or PRIZE)


def _best(casts: list[Cast]) -> list[Cast]:
    """An animal in space is a joke for one page, and would not say what the book is about."""
    scores = [_appeal(c.hero) - (c.setting == "space" and c.hero in _ANIMALS) for c in casts]
    most = max(scores, default=0)
    return [cast for cast, score in zip(casts, scores, strict=True) if score == most]


def _typical(casts: list[Cast], puzzles: Sequence[Puzzle]) -> list[Cast]:
    """The best in the book's usual settings, and of those the ones with its usual heroes."""
    settings = Counter(puzzle.recipe.scene for puzzle in puzzles)
    icons = Counter(plain(icon) for puzzle in puzzles for icon in puzzle.captions.icons[:2])
    casts = _best(_frequent(casts, [settings[cast.setting] for cast in casts], 0.8))
    return _frequent(casts, [icons[plain(cast.hero)] for cast in casts], 0.6)


def _frequent(casts: list[Cast], times: list[int], share: float) -> list[Cast]:
    least = share * max(times, default=0)
    return [cast for cast, own in zip(casts, times, strict=True) if own >= least]


def _appeal(hero: Icon) -> int:
    if isinstance(hero, Artwork):
        return 3
    return 2 if plain(hero) in _STARS else int(plain(hero) in _FACES or bool(emoji.facing(hero)))


def _name(hero: Icon) -> str:
    return hero if isinstance(hero, str) else ""


def _at_home(casts: list[Cast], puzzles: Sequence[Puzzle], volume: Volume) -> list[Cast]:
    """Each in the setting that has most of the book's icons. Strangers there are left out."""
    icons = {plain(icon) for puzzle in puzzles for icon in puzzle.captions.icons[:2]}
    names = volume.in_turn("setting", _PLAIN_SETTINGS + _OTHER_SETTINGS)

    def likeness(cast: Cast) -> float:
        setting = setting_of(cast.setting)
        figures = {icon for story in setting.stories for icon in story[:2]}
        props = {icon for some in setting.scenery.values() for icon in some}
        shared = len(icons & figures) + len(icons & props) / 2
        is_at_home = plain(cast.hero) in figures | props
        return shared + 4 * is_at_home + (cast.setting in _PLAIN_SETTINGS) / 10

    everywhere = ([cast._replace(setting=name) for name in names] for cast in dict.fromkeys(casts))
    homes = [max(choices, key=likeness) for choices in everywhere]
    best = max(map(likeness, homes))
    return [cast for cast in homes if likeness(cast) >= 0.75 * best]


def _stock_cast(puzzles: Sequence[Puzzle], volume: Volume) -> Cast:
    """One of a setting's own stories, for a book that has no hero."""
    own = sorted({puzzle.recipe.scene for puzzle in puzzles if puzzle.recipe.scene})
    name = volume.pick("setting", own or _PLAIN_SETTINGS)
    casts = [Cast(name, story.hero, story.goal) for story in setting_of(name).stories]
    return volume.pick("hero", _best(casts))
