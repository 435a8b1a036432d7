"""Runs every command of the installed package, from a folder outside the checkout."""

import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

PROGRAM = Path(sys.executable).with_name("mazeprint")
COMMANDS = (
    "make --title 走迷宮 --start-icon 🐭 -o sheet.pdf",
    "book --theme ocean --lang fr --count 2 -o book.pdf",
    "solve sheet.pdf --dpi 100 -o key.pdf",
)

with TemporaryDirectory() as folder:
    for command in COMMANDS:
        subprocess.run([PROGRAM, *command.split()], cwd=folder, check=True)
        assert Path(folder, command.split()[-1]).read_bytes().startswith(b"%PDF")

    serve = [PROGRAM, "serve", "--port", "0", "--workers", "1"]
    with subprocess.Popen(serve, cwd=folder, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+", server.stderr.readline())[0]
            for path in (
                "",
                "static/main.js",
                "static/style.css",
                "static/nunito.ttf",
                "api/maze.pdf",
            ):
                assert build_opener(ProxyHandler({})).open(address + path, timeout=60).read()
        finally:
            server.terminate()
print("The installed package works.")
