"""The routes for books, class lists, themes and pictures."""

import json
import tomllib
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from PIL import Image

import mazeprint
from mazeprint.options.book import KDP_TRIMS
from mazeprint.options.printing import THEMES
from mazeprint.options.service import Limits
from mazeprint.puzzles.maze import functions
from mazeprint.web import cache, kept_uploads, tasks
from mazeprint.web.inputs import BookRequest
from tests.ink import ID, texts
from tests.pictures import ring_picture
from tests.web.test_api import problem

SMALL = {"count": 3, "level": "1-2", "seed": 1, "paper": "a5"}
PAPERBACK = {"count": 20, "size": 5, "seed": 1, "paper": "6x9in", "binding": "kdp"}
RING = ring_picture("solid")


def form(book, **uploads):
    return {"data": {"book": json.dumps(book)}, "files": uploads or None}


def test_a_plan_is_the_command_lines_and_gives_the_same_book_and_pages(client):
    book = SMALL | {"theme": "variety", "names": ["Ann", "Bo"], "count": 2, "dpi": 20}
    mazeprint.book(**book, save_plan="plan.toml").save("page.svg")
    saved = client.post("/api/book.toml", json=book).content
    assert saved == Path("plan.toml").read_bytes()
    plan, pdf = tomllib.loads(saved.decode()), mazeprint.book(**book).to_bytes()
    assert client.post("/api/book.pdf", json=plan).content == pdf
    assert client.post("/api/book.pdf", files={"book": saved}).content == pdf
    assert client.post("/api/book.pdf", data={"book": saved.decode()}).content == pdf
    pages = [client.post(f"/api/book/{number}.svg", json=plan).content for number in range(1, 6)]
    assert pages == [file.read_bytes() for file in sorted(Path().glob("page-*.svg"))]
    assert (
        problem(client.post("/api/book/6.svg", json=plan))
        == "page there is no page 6; the book has 5"
    )
    assert problem(client.post("/api/book/0.svg", json=plan)).startswith("page")
    pack = ZipFile(BytesIO(client.post("/api/book.zip", json=plan).content))
    assert pack.read("book.pdf") == pdf and len(pack.namelist()) == 6 + 4 * 4

    outline = client.post("/api/plan.json", json=book).json()
    assert outline["plan"] == plan and outline["spine"] is None
    printed = [ID.findall(text) for text in texts(pdf)]
    ids = [maze["id"] for maze in outline["mazes"]]
    assert [[ids[n - 1] for n in page["mazes"]] for page in outline["pages"]] == printed


def test_a_page_of_a_plan_carves_only_its_own_maze(monkeypatch):
    where = {"limits": Limits(), "cache": {}}
    made = tasks.make_book(BookRequest(json.dumps(SMALL | {"count": 9}).encode()), "toml", **where)
    plan, carved, carve = BookRequest(made.content, is_form=True), [], functions.carve
    monkeypatch.setattr(functions, "carve", lambda *what: carved.append(what) or carve(*what))
    page = tasks.make_page(plan, 5, **where)
    assert len(carved) == 1
    assert page == tasks.make_page(plan, 5, Limits(), {}) and len(carved) == 10


def test_the_cache_forgets_the_oldest(monkeypatch):
    monkeypatch.setattr(cache, "_MOST_MAZES", 2)
    monkeypatch.setattr(cache, "_entries", {})
    kept = cache.SharedCache()
    for label in "abc":
        kept[label] = label.upper()
    assert [kept.get(label) for label in "abc"] == [None, "B", "C"]


def test_the_cache_holds_nothing_by_which_a_name_could_be_guessed(monkeypatch):
    book = {"names": ["Al"], "shape_text": "{name}", "level": 3, "seed": 1}
    sent, kept = BookRequest(json.dumps(book).encode()), []
    for salt in (b"one server", b"another"):
        monkeypatch.setattr(cache, "_salt", salt)
        monkeypatch.setattr(cache, "_entries", {})
        tasks.make_outline(sent, Limits(), cache.SharedCache())
        kept += cache._entries.items()
    (one, measures), (another, _) = kept
    tasks.make_outline(sent, Limits(), labels := {})
    assert one != another and not any(
        word.encode() in one + measures for word in "".join(labels).split()[2:]
    )


def test_a_maze_on_the_cache_is_still_checked(client):
    made = client.post("/api/plan.json", json={"count": 1, "level": 3, "shape_text": "O"}).json()
    (id,) = made["plan"]["section"][0]["ids"]
    for section, cause in (
        ({"ids": [id, id], "shape_text": "O"}, "in the book twice"),
        ({"ids": [id], "shape_text": "X"}, "not the shape that the ID was made from"),
    ):
        assert cause in problem(client.post("/api/plan.json", json={"section": [section]}))


def test_the_cover_is_the_command_lines(client):
    Path("ring.png").write_bytes(RING)
    book = PAPERBACK | {"cover_picture": "ring.png"}
    mazeprint.book(**book, cover="cover.pdf").to_bytes("json")
    sent = form(book, any=("ring.png", RING))
    cover = client.post("/api/cover.pdf", **sent)
    assert cover.content == Path("cover.pdf").read_bytes()
    assert "the spine is 0.063 in" in cover.headers["x-maze-notes"]
    outline = client.post("/api/plan.json", **sent).json()
    assert outline["spine"] == pytest.approx(28 * 0.002252 * 25.4) and outline["notes"] == []
    assert "add binding kdp" in problem(client.post("/api/cover.svg", json=SMALL))


def test_every_trim_on_offer_is_one_that_kdp_takes():
    for trim in KDP_TRIMS:
        assert "24 pages" in mazeprint.book(**PAPERBACK | {"paper": trim, "count": 17}).notes[-1]


def test_uploads_are_found_by_name_and_called_by_it(client):
    Path("art").mkdir()
    Path("art/ring.png").write_bytes(RING)
    book = SMALL | {"front": ["art/ring.png"], "section": [{"start_picture": "art/ring.png"}]}
    for uploads in ({"a": ("ring.png", RING)}, {"art/ring.png": ("x", RING), "b": ("b.png", RING)}):
        reply = client.post("/api/book.pdf", **form(book, **uploads))
        assert reply.content == mazeprint.book(**book).to_bytes()
    notes = json.loads(reply.headers["x-maze-notes"])
    assert notes[0].endswith("the upload 'b.png'") and notes[1].startswith("your ring.png has")
    by_option = client.post("/api/book.toml", **form(SMALL, start_picture=("ring.png", RING)))
    assert 'start_picture = "ring.png"' in by_option.text


@pytest.mark.parametrize(
    ("book", "uploads", "said"),
    [
        ({"front": ["OWN"]}, {}, "is not among the uploads"),
        ({"section": [{"ids": [{"id": "x", "shape_file": "OWN"}]}]}, {}, "not among the uploads"),
        ({"section": [{"keep": [{"id": "x", "shape_file": "OWN"}]}]}, {}, "not among the uploads"),
        ({"names": "OWN"}, {}, "is not among the uploads"),
        ({"theme": "t.toml"}, {"a": ("t.toml", b"[[maze]]")}, "a file on the server"),
        ({"font": "f.ttf"}, {"a": ("f.ttf", b"x")}, "a file on the server"),
        ({"theme": "a.png,t.toml"}, {"a": ("t.toml", b"[[maze]]")}, "a file on the server"),
        ({"theme": "animals,../own.png"}, {}, "not among the uploads"),
        ({"theme": "t.png"}, {"a": ("t.png", b"[[maze]]")}, "the file is not a PNG"),
        ({"exclude": "OWN"}, {}, "is not among the uploads"),
        ({"front": [".."]}, {"a": ("..", RING)}, "cannot be the name of an upload"),
        ({"front": ["a/x", "b/x"]}, {"a": ("x", RING)}, "two files are called 'x'"),
        ({"front": ["x"]}, {"a": ("x", b"")}, "the file 'x' is empty"),
        ({"front": ["x"]}, {"a": ("x", b"%PDF-1")}, "front x: the PDF is damaged"),
        ({"back": ["x"]}, {"a": ("x", b"text")}, "back x: the file is not a PNG"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_form_names_only_its_own_good_uploads(app, book, uploads, said):
    (own := Path("own.png").absolute()).write_bytes(RING)
    book = json.loads(json.dumps(book).replace('"OWN"', json.dumps(str(own))))
    assert said in problem(app.post("/api/book.json", **form(book, **uploads)))


def test_a_kept_upload_is_named_by_its_ticket_until_it_is_forgotten(app, monkeypatch):
    book = json.dumps(SMALL | {"start_picture": "ring.png"})
    ticket, other = (f"keep-{digit * 32}" for digit in "ab")

    def post(**fields):
        return app.post("/api/book/2.svg", files={"book": (None, book), **fields})

    assert "no longer has 'ring.png'" in problem(post(**{ticket: (None, "ring.png")}))
    first = post(**{ticket: ("ring.png", RING)})
    assert (
        b"<image" in first.content and post(**{ticket: (None, "ring.png")}).content == first.content
    )
    monkeypatch.setattr(kept_uploads, "_MOST_BYTES", len(RING))
    monkeypatch.setattr(kept_uploads, "_SECONDS", 0)
    assert post(**{other: ("ring.png", RING)}).is_success
    for forgotten in (ticket, other):  # for want of space, and with time
        assert "no longer has" in problem(post(**{forgotten: (None, "ring.png")}))


def test_an_uploaded_plan_is_excluded(app):
    plan = app.post("/api/book.toml", json=SMALL).content
    volume = app.post("/api/plan.json", **form(SMALL, exclude=("one.toml", plan))).json()
    assert len(volume["mazes"]) == 3
    assert not any(maze["id"].encode() in plan for maze in volume["mazes"])


def test_a_childs_lesson_cannot_be_a_file_on_the_server(app):
    (own := Path("own.csv").absolute()).write_text("".join(f"q{n},a{n}\n" for n in range(8)))
    book = {"names": [{"name": "Ann", "lesson_file": str(own)}]}
    assert app.post("/api/book.json", json=book).json()["detail"][0]["type"] == "request_names_file"
    listed = ("class.csv", f"Name,Lesson\nAnn Lee,{own}\n".encode())
    assert "in the class list's folder" in problem(
        app.post("/api/book.json", **form({}, names=listed))
    )


def test_the_limits_hold_for_every_book_route(app):
    for route in ("book.toml", "book.zip", "book/1.svg", "cover.pdf", "plan.json"):
        assert "limit is 500" in problem(app.post(f"/api/{route}", **form({"count": 501})))
    assert "would have" in problem(app.post("/api/book.zip", json=SMALL | {"dpi": 2400}))
    Image.new("1", (8000, 7000)).save(huge := BytesIO(), "PNG")
    for route, sent in (
        ("book.pdf", form(SMALL, front=("big.png", huge.getvalue()))),
        ("picture.jpg", {"files": {"file": huge.getvalue()}}),
    ):
        assert "50 megapixels" in problem(app.post(f"/api/{route}", **sent))


def test_a_class_list_is_read_back(client):
    children = [{"name": "Zoë Lee", "level": 3}, {"name": "Bo Wu", "level": None}]
    lines = ["Last,First,Level", "Lee,Zoë,3", "Wu,Bo,"]
    for sent in (
        {"json": {"names": lines}},
        {"data": {"names": "\n".join(lines)}},
        {
            "files": {"file": ("a.csv", "\n".join(lines).encode("mac_roman"))},
            "data": {"encoding": "mac_roman"},
        },
    ):
        read = client.post("/api/names.json", **sent).json()
        assert read["children"] == children and read["notes"][0].startswith("2 children")
    assert client.post("/api/columns.json", json={"names": lines}).json()["name_columns"] == [2, 1]
    unclear = {"names": ["Ann\tLee\tRed", "Bo\tWu\tBlue"]}
    assert problem(client.post("/api/names.json", json=unclear)).startswith("name_column")
    assert client.post("/api/columns.json", json=unclear).json() == {
        "rows": [["Ann", "Lee", "Red"], ["Bo", "Wu", "Blue"]],
        "name_columns": [],
    }
    assert "a file on the server" in problem(
        client.post("/api/names.json", json={"names": "a.csv"})
    )
    assert problem(client.post("/api/names.json", json={})).startswith("names")


def test_themes_and_pictures(client):
    themes = client.get("/api/themes.json").json()
    assert [theme["name"] for theme in themes] == list(THEMES)
    assert themes[2]["title"] == "Dinosaur Mazes"
    assert "🦕" in [entry.get("shape_text") for entry in themes[2]["maze"]]
    sent = {"files": {"file": mazeprint.book(**SMALL).to_bytes()}, "data": {"page": 2, "dpi": 100}}
    reply = client.post("/api/picture.jpg", **sent)
    assert json.loads(reply.headers["x-picture"]) == {"width": 583, "height": 827, "pages": 5}
    assert Image.open(BytesIO(reply.content)).size == (1269, 1800)
    assert client.post("/api/picture.jpg", files={"file": b"#SE#"}).status_code == 204
    empty = {"shape_file": ("ring.png", b"")}
    assert problem(client.post("/api/maze.svg", files=empty)) == "shape_file the file is empty"


def test_a_kept_maze_counts_by_its_true_size():
    kept = {"id": mazeprint.generate(size=30).id, "level": 1}
    book = BookRequest(json.dumps({"section": [{"count": 1, "level": 1, "keep": [kept]}]}).encode())
    with pytest.raises(mazeprint.InputError, match="900 cells"):
        tasks.make_outline(book, Limits(max_book_cells=800), {})
