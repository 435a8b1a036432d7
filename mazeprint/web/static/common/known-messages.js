// The server's messages that the page has words for, in each language: those that people meet most,
// and those whose cure is another on the page. What a pattern catches fills the blanks of said.NAME.

const QUOTED = `('.*'|".*")`;
const quoting = (rest) => new RegExp(`^${QUOTED} ${rest}`);

/** Notes that only put into words what the page shows. */
export const SHOWN = [
  /^\d+ child(ren)?: /,
  /^\d+ pages: on \S+ paper the spine/,
  /^read page \d+ of \d+/,
  /^read the dark pixels as wall[^;]*$/,
  /^the SVG was read as|^read as a (drawing|list) of/,
  /^the route (runs|has \S+ \w+,) from[^;]*$/,
];

export const KNOWN = {
  // What was typed
  lessonBlank: /^say what it is about|^'\?' is not a whole number/,
  noSuchSetting: /^there is no such option/,
  notOneOf: quoting("is not one of ([\\d, ]+\\d)$"),
  notANumber: quoting("is not a whole number$"),
  notInRange: quoting("is not a whole number from (\\S+) to (\\S+)"),
  tooLow: quoting("is too low; the least is (\\S+)"),
  tooHigh: quoting("is too high; the most is (\\S+)"),
  tooLong: /^is longer than the limit of (\S+) characters/,
  notASize: quoting("is not a size"),
  notALength: quoting("is not a length"),
  notAnId: quoting(".*Compare it with the foot of the sheet"),
  noLetter: /^no font has ('.*')/,
  tooManyCells: /^the maze would have (\S+) cells, and this server's limit is (\S+)/,
  noSpace: /leaves? no (?:room|space) for (?:a|the) maze/,

  // Levels and shapes
  levelMissed: /^these options do not reach level (\d+); the nearest found is level (\d+)/,
  levelOutgrown: /^level (\d+) has too few cells to show this shape.*makes it level (\d+)/,
  shapeOutgrown: /^level (\d+) has too few cells to show this shape/,
  levelsOutgrown: /^where a level has too few cells to show the shape/,
  levelsMissed: /^these options do not reach every level/,
  narrow: /^the corridors are (\S+) mm wide, too narrow for a pencil; (--paper \S+) would fit/,
  faint: /^(--[a-z-]+) \S+ will hardly show/,
  tooFine: /^this shape is too fine|^the picture has no body/,
  noShape: /^the picture has no dark shape/,
  weaveStyle: /style cannot show a weave's bridges/,
  weaveGrid: /^a weave needs the square grid/,

  // Files
  empty: /^the file is empty/,
  notAPicture: /^(.+: )?the file is not a .* picture, or is damaged/,
  notText: /^the file is not text in/,
  guessedText: /is not Unicode, and was read as \S+; if (.*) is misspelled/,
  missingFile: quoting("is not among the uploads"),
  notAPlan: /^not valid TOML|^the body is not JSON/,

  // Keys
  needsText: /^this maze was made with --shape-text/,
  needsPicture: /^this maze was made with --shape-file/,
  needsLesson: /^this sheet was made with --lesson/,
  notTheSame:
    /^this is not the (?:shape|lesson) that the ID was made from|^this maze has none of the theme's/,
  solvedPages: /^solved (\d+) of the PDF's (\d+) pages/,
  pagesLeftOut: /^no key for pages? ([\d, -]+):/,
  noRoute: /there is no route/,
  noMazeOnPage: /^(?=.*no maze was found).*\bread (?:only )?page (\d+) of/,
  noMaze: /no maze was found in the picture/,
  noGrid: /^there is no maze here|^this is no maze/,
  unreadKind: /(?:which|that) is not read; save it as/,
  endsAmong: /(?:edge is open|what stands|starts are marked) at (\d+,\d+(?: and \d+,\d+)*)/,
  wantsEnds: /(?:give|choose one with) --(?:start|finish)/,
  inAWall: /is inside a wall|is not in a corridor/,
  whichWall: /^the wall could be (.*); say which/,
  readAsWall: /^read (?!the )(.*?) as wall/,
  lightWalls: /^read the light pixels as wall/,
  doubtfulWalls: /may have wiped out walls|walls are broken|faint lines may be walls/,
  faintWalls: /^took faint lines for walls/,
  noWalls: /^took (?:coloured|pale) lines for pen/,
  readAtLess: /too large for \d+ dpi, and was read at (\d+)/,
  firstFrame: /^the file holds several pictures/,
  readSheet: /^read the [a-z ]+ of the sheet ('.*')$/,
  solvedMazes: /holds several mazes, and (\d+) were solved/,
  severalMazes: /seems to hold several mazes/,
  hasRoute: /the route is drawn already/,
  useTheId: /use key with its ID|key can make its key from the ID/,
  fromId: /^took the route from the ID (\S+)$/,

  // Books
  tooManyMazes: /^the book has (\S+) mazes, and the limit is (\S+)/,
  tooFewPages: /^KDP needs at least (\d+) pages .* this book has (\d+)/,
  tooManyPages: /^KDP binds at most (\d+) pages .* this book has (\d+)/,
  plainSpine: /^the spine is left plain/,
  greyInk: /^KDP prints \S+ paper in black ink/,
  thinLines: /^it would have lines of (\S+) pt, under KDP's/,
  noSectionTitles: /^there are no section pages/,

  // Class lists
  whichColumn: /^the names could be in column|^the headings come twice/,
  onePerLine: /^put one name on each line/,
  maybeHeadings: /^line (\d+) .* may be headings or a child/,
  lastFirst: /^took the rows for "Last, First"/,
  turnedRound: new RegExp(`^line \\d+ \\(${QUOTED}\\) was read as "Surname, First" and is one child, ${QUOTED}`),
  twins: /^more than one child is called (.*); --name-column/,
  leftOut: /^left out, as no child's name: (.*)/,
  noNames: /^the list has no names/,
};
