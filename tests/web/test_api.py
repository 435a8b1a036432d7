import json
import re
from io import BytesIO
from urllib.parse import unquote

import pytest
from PIL import Image

import mazeprint
from mazeprint.messages import Message
from mazeprint.web.coded import as_object
from tests.pictures import ring_picture

BIG_ID = "2RHW-QKEQ-F8XB-P3MT"  # of size 501


def problem(reply, status=422):
    assert reply.status_code == status, reply.text
    (detail,) = reply.json()["detail"]
    return " ".join([*detail["loc"][1:], detail["msg"]])


@pytest.mark.parametrize("format", ["pdf", "svg", "png", "json", "txt"])
def test_a_maze_is_the_bytes_that_make_writes(client, format):
    reply = client.get(
        f"/api/maze.{format}", params={"level": 3, "seed": 1, "paper": "A5", "title": "", "dpi": 50}
    )
    maze = mazeprint.generate(level=3, seed=1, paper="a5")
    assert reply.content == mazeprint.worksheet(maze, paper="a5", title="", dpi=50).to_bytes(format)
    assert reply.headers["x-maze-id"] == maze.id


def test_keys_by_id_and_with_an_uploaded_shape(client):
    maze = mazeprint.generate(seed=1)
    assert client.get(f"/api/key/{maze.id}.svg").content == mazeprint.worksheet(
        maze, key="only"
    ).to_bytes("svg")
    upload = {"shape_file": ("ring.png", ring_picture("solid"))}
    id = client.post("/api/maze.svg", files=upload).headers["x-maze-id"]
    assert (
        'id="route"'
        in client.post("/api/maze.svg", data={"id": id, "key": "only"}, files=upload).text
    )
    assert problem(client.get(f"/api/key/{id}.pdf")).startswith("shape_file")


def test_scenery_is_emoji_or_uploads_but_never_a_path(client):
    options, ring = {"scene": "snow", "level": 1, "seed": 1}, ring_picture("solid")
    sheet = mazeprint.worksheet(mazeprint.generate(**options), scenery=["🎺", ring])
    upload = {"scenery": ("ring.png", ring)}
    reply = client.post("/api/maze.svg", data=options | {"scenery": "🎺"}, files=upload)
    assert reply.content == sheet.to_bytes("svg")
    path = options | {"scenery": "samples/gallery.png"}
    assert "a file on the server" in problem(client.get("/api/maze.svg", params=path))
    assert "a file on the server" in problem(client.post("/api/book.pdf", json=path))
    book = {"book": json.dumps(options | {"count": 1})}
    assert b"/Subtype/Image" in client.post("/api/book.pdf", data=book, files=upload).content


def test_themes_pages_and_words_by_name_but_never_by_path(client):
    query = [
        ("theme", "variety"),
        ("seed", 1),
        ("level", 1),
        ("word", "start=Go"),
        ("word", "level=L"),
    ]
    sheet = mazeprint.generate(theme="variety", seed=1, level=1)
    expected = mazeprint.worksheet(sheet, words={"start": "Go", "level": "L"}).to_bytes("svg")
    assert client.get("/api/maze.svg", params=query).content == expected
    body = {"theme": "variety", "front": ["contents"], "count": 1, "level": 1, "seed": 1}
    assert client.post("/api/book.pdf", json=body).content == mazeprint.book(**body).to_bytes()
    assert "a file on the server" in problem(client.get("/api/maze.pdf?theme=samples"))
    for body in (
        {"theme": "t.toml"},
        {"back": "contents,own.pdf"},
        {"cover": "cover.pdf"},
        {"exclude": ["plan.toml"]},
        {"section": [{"theme": "t.toml"}]},
        {"section": [{"ids": [{"id": sheet.id, "start_picture": "own.png"}]}]},
    ):
        assert "a file on the server" in problem(client.post("/api/book.pdf", json=body))


def test_lessons_by_name_and_by_upload(client):
    maze = mazeprint.generate(lesson="times:7", seed=1)
    assert client.get("/api/maze.json?lesson=times:7&seed=1").json()["answers"] == maze.answers
    key = client.get(f"/api/key/{maze.id}.svg?lesson=times:7").content
    assert key == mazeprint.worksheet(maze, key="only").to_bytes("svg")
    upload = {"lesson_file": ("verbs.csv", b"right,wrong\nrun,cat")}
    assert set(client.post("/api/maze.json", files=upload).json()["labels"]) == {"run", "cat"}
    assert "a file on the server" in problem(client.get("/api/maze.pdf?lesson_file=verbs.csv"))


def test_books_and_solving(client):
    body = {"names": ["Lee, Ann", "Bo"], "seed": 1, "section": [{"level": 2}], "format": 1}
    assert [m["name"] for m in client.post("/api/book.json", json=body).json()["mazes"]] == [
        "Ann Lee",
        "Bo",
    ]
    folded = client.post("/api/book.pdf", json={"count": 2, "binding": "fold", "seed": 1})
    assert folded.content == mazeprint.book(count=2, binding="fold", seed=1).to_bytes()
    assert "short edge" in json.loads(folded.headers["x-maze-notes"])[-1]
    solved = client.post("/api/solve.json", files={"file": b"####\n#SE#\n####"})
    assert solved.json()["positions"] == [[1, 1], [1, 2]]
    assert "no route" in problem(
        client.post("/api/solve.pdf", files={"file": b"#####\n#S#E#\n#####"})
    )


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("maze.svg?size=20y30", "size '20y30' is not a size"),
        ("maze.svg?levle=3", "levle there is no such option here. Did you mean level?"),
        ("maze.svg?level=3&size=9", "size give level or size, not both"),
        ("maze.svg?seed=1&seed=2", "seed is given twice"),
        ("maze.txt?grid=hex", "hex grid"),
        ("maze.gif", "format"),
        ("maze.svg?size=501", "size the maze would have 251,001 cells"),
        (f"key/{BIG_ID}.svg", "id the maze would have"),
        ("maze.png?dpi=800", "dpi the picture would have"),
        ("key/1234.pdf", "id '1234' has 4 characters"),
    ],
)
def test_a_wrong_request_names_its_field(app, address, said):
    assert said in problem(app.get(f"/api/{address}"))


@pytest.mark.parametrize("name", ["font", "shape_file", "names", "output", "save_plan"])
def test_no_request_can_name_a_file(app, name, tmp_path):
    path = tmp_path / "own.png"
    path.write_bytes(ring_picture("solid"))
    given = {name: str(path)}
    for reply in (
        app.get("/api/maze.svg", params=given),
        app.post("/api/maze.svg", data=given),
        app.post("/api/solve.svg", data=given, files={"file": b"#SE#"}),
        app.post("/api/book.json", json=given),
        app.post("/api/book.json", json={"section": [given]}),
        app.post("/api/book.json", json={"section": given}),
    ):
        assert problem(reply).startswith(name)
    assert problem(app.post("/api/solve.svg", data={"file": str(path)})).startswith(
        "file must be an upload"
    )


def test_text_stays_text(client):
    title = '"><script>alert(1)</script>\r\nSet-Cookie: a=../é迷'
    reply = client.get("/api/maze.svg", params={"title": title})
    assert "<script" not in reply.text and "set-cookie" not in reply.headers
    pattern = r"inline; filename=\"[A-Za-z0-9-]+\.svg\"; filename\*=UTF-8''[A-Za-z0-9%-]+\.svg"
    assert re.fullmatch(pattern, reply.headers["content-disposition"])
    for answer in (reply, client.get("/"), client.get("/nothing")):
        assert "default-src 'none'" in answer.headers["content-security-policy"]


def test_only_a_repeatable_request_is_cacheable(client):
    first = client.get("/api/maze.svg?seed=1")
    held = {"If-None-Match": first.headers["etag"]}
    assert client.get("/api/maze.svg?seed=1", headers=held).status_code == 304
    assert client.get("/api/maze.svg?seed=2", headers=held).status_code == 200
    fresh = client.get("/api/maze.svg")
    assert "etag" not in fresh.headers and fresh.headers["cache-control"] == "no-store"


def test_limits_on_books_pictures_and_bodies(app):
    assert "limit is 500" in problem(app.post("/api/book.pdf", json={"count": 501}))
    assert "limit is 2,000,000" in problem(
        app.post("/api/book.pdf", json={"count": 9, "size": 500})
    )
    assert "limit is 250,000" in problem(
        app.post("/api/book.pdf", json={"section": [{"ids": [BIG_ID]}]})
    )
    assert "not JSON" in problem(app.post("/api/book.pdf", content=b"{"))
    Image.new("1", (8000, 7000)).save(huge := BytesIO(), "PNG")
    assert "50 megapixels" in problem(app.post("/api/solve.pdf", files={"file": huge.getvalue()}))
    chunks = (b" " * 1_000_000 for _ in range(21))
    assert "20 MB" in problem(app.post("/api/book.pdf", content=chunks), 413)
    assert "20 MB" in problem(app.post("/api/solve.pdf", files={"file": b" " * 20_000_001}), 413)


def test_the_description_lists_what_is_taken(client):
    paths = client.get("/openapi.json").json()["paths"]
    parameters = {p["name"]: p["schema"] for p in paths["/api/maze.{format}"]["get"]["parameters"]}
    assert parameters["level"] == {"type": "integer", "minimum": 1, "maximum": 10}
    for route in ("book.{format}", "book/{page}.svg", "cover.{format}", "plan.json", "names.json"):
        bodies = paths[f"/api/{route}"]["post"]["requestBody"]["content"]
        assert list(bodies) == ["application/json", "multipart/form-data"]
    for name in ("grid", "algorithm", "lang"):
        for value in parameters[name]["enum"]:
            assert client.get("/api/maze.json", params={name: value, "size": 4}).status_code == 200


@pytest.mark.parametrize("address", ["/", "/healthz", "/static/main.js", "/api/maze.pdf?seed=1"])
def test_head_is_get_without_the_body(client, address):
    head, whole = client.head(address), client.get(address)
    assert (head.status_code, head.content) == (200, b"")
    assert int(head.headers["content-length"]) == len(whole.content)


@pytest.mark.parametrize("title", ["भूलभुलैया", "เขาวงกตน้ำ"])
def test_a_file_name_keeps_its_marks(client, title):
    reply = client.get("/api/maze.svg", params={"title": f"{title} ❤️", "size": 3})
    assert f"''{title}-maze-" in unquote(reply.headers["content-disposition"])


@pytest.mark.parametrize(
    "body",
    [
        {"count": 5000},
        {"section": [{"count": 5000}]},
        {"section": [{}] * 5000},
        {"names": ["A"] * 5000},
    ],
    ids=range(4),
)
def test_the_limit_that_is_named_is_the_servers(app, body):
    assert "5,000 mazes, and the limit is 500" in problem(app.post("/api/book.pdf", json=body))


def test_every_note_is_sent_within_a_header_that_proxies_take(client):
    names = [*["あ" * 40 + ":"] * 10, "Name", "Ann", "Ann"]
    body = {"names": names, "count": 3, "level": "1-3", "shape_text": "8", "wall_color": "white"}
    reply = client.post("/api/book.json", json=body | {"binding": "fold", "outline": "stepped"})
    notes = json.loads(reply.headers["x-maze-notes"])
    assert len(reply.headers["x-maze-notes"]) < 2500 and notes[2].endswith("…")
    said = (
        "seed",
        "2 children",
        "left out",
        "more than one",
        "too few cells",
        "hardly show",
        "staple",
    )
    assert [any(words in note for note in notes) for words in said] == [True] * len(said)

    coded = client.post("/api/book.json", json=body, headers={"X-Maze-Codes": "yes"}).headers
    assert len(coded["x-maze-coded-notes"]) < 2500 and "x-maze-notes" not in coded
    assert json.loads(coded["x-maze-coded-notes"])[0]["type"] == "book_seed"


def test_an_error_has_its_code_values_and_places(client):
    body = {"section": [{"title": "Easy", "count": "x"}]}
    assert client.post("/api/book.pdf", json=body).json()["detail"] == [
        {
            "loc": ["body", "count"],
            "msg": "section 1 ('Easy'): count: 'x' is not a whole number",
            "type": "value_not_whole_number",
            "ctx": {"value": "x"},
            "places": [{"type": "in_titled_section", "ctx": {"number": 1, "title": "Easy"}}],
        }
    ]
    sentences = client.get("/api/messages.json").json()
    assert sentences["value_not_whole_number"] == "{value:quoted} is not a whole number"


def test_flags_are_named_as_options_unless_a_header_asks_for_them(app):
    for headers, said in (({}, "give level or size"), ({"X-Maze-Flags": "1"}, "--level or --size")):
        assert said in problem(app.get("/api/maze.svg?level=3&size=9", headers=headers))


def test_no_value_is_sent_that_its_sentence_does_not_show():
    assert as_object(Message("file_empty", path="/srv/Zoë.csv"))["ctx"] == {}


def test_no_value_holds_the_folder_of_the_uploads(app):
    book = json.dumps({"count": 1, "size": 3, "front": ["x.png"]})
    for content, status in ((ring_picture("solid"), 200), (b"%PDF-1", 422)):
        reply = app.post("/api/plan.json", data={"book": book}, files={"a": ("x.png", content)})
        said = json.dumps(reply.json().get("coded_notes") or reply.json()["detail"])
        assert reply.status_code == status and '"x.png"' in said and "/" not in said
