"""The page's own words, in each language."""

from typing import NamedTuple


class Words(NamedTuple):
    maze: str
    mazes: str
    instructions: str
    start: str
    finish: str
    name: str
    date: str
    key: str
    keys: str
    level: str  # these take a number
    puzzle: str
    puzzle_on_page: str
    key_on_page: str
    in_key_file: str


WORDS = {
    "en": Words(
        maze="Maze",
        mazes="Mazes",
        instructions="Find your way from the start to the finish.",
        start="Start",
        finish="Finish",
        name="Name",
        date="Date",
        key="Answer key",
        keys="Answer keys",
        level="Level {}",
        puzzle="Maze {}",
        puzzle_on_page="Puzzle on page {}",
        key_on_page="Answer on page {}",
        in_key_file="Answer keys, page {}",
    ),
    "fr": Words(
        maze="Labyrinthe",
        mazes="Labyrinthes",
        instructions="Trouve le chemin du départ à l’arrivée.",
        start="Départ",
        finish="Arrivée",
        name="Nom",
        date="Date",
        key="Solution",
        keys="Solutions",
        level="Niveau {}",
        puzzle="Labyrinthe {}",
        puzzle_on_page="Jeu page {}",
        key_on_page="Solution page {}",
        in_key_file="Cahier de solutions, page {}",
    ),
    "de": Words(
        maze="Labyrinth",
        mazes="Labyrinthe",
        instructions="Finde den Weg vom Start zum Ziel.",
        start="Start",
        finish="Ziel",
        name="Name",
        date="Datum",
        key="Lösung",
        keys="Lösungen",
        level="Stufe {}",
        puzzle="Labyrinth {}",
        puzzle_on_page="Rätsel auf Seite {}",
        key_on_page="Lösung auf Seite {}",
        in_key_file="Lösungsheft, Seite {}",
    ),
    "es": Words(
        maze="Laberinto",
        mazes="Laberintos",
        instructions="Encuentra el camino desde el inicio hasta la meta.",
        start="Inicio",
        finish="Meta",
        name="Nombre",
        date="Fecha",
        key="Solución",
        keys="Soluciones",
        level="Nivel {}",
        puzzle="Laberinto {}",
        puzzle_on_page="Juego en la página {}",
        key_on_page="Solución en la página {}",
        in_key_file="Solucionario, página {}",
    ),
    "zh-TW": Words(
        maze="走迷宮",
        mazes="迷宮遊戲",
        instructions="請找出從起點到終點的路。",
        start="起點",
        finish="終點",
        name="姓名",
        date="日期",
        key="解答",
        keys="解答",
        level="第 {} 級",
        puzzle="迷宮 {}",
        puzzle_on_page="題目在第 {} 頁",
        key_on_page="解答在第 {} 頁",
        in_key_file="解答本第 {} 頁",
    ),
    "zh-CN": Words(
        maze="走迷宫",
        mazes="迷宫游戏",
        instructions="请找出从起点到终点的路。",
        start="起点",
        finish="终点",
        name="姓名",
        date="日期",
        key="答案",
        keys="答案",
        level="第 {} 级",
        puzzle="迷宫 {}",
        puzzle_on_page="题目见第 {} 页",
        key_on_page="答案见第 {} 页",
        in_key_file="答案册第 {} 页",
    ),
}
