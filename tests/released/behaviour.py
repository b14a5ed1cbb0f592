"""Asks version 1's questions of whichever Lampwright is installed, by its public surface only.

The answers in `tests/fixtures/released` are those of commit 14470a0, and are never made again.
They were recorded by copying this file into a checkout of that commit, and running there:

    python -m tests.released.behaviour FOLDER

Steps and hints may change, so only what they promise is kept: see `outcome_of`.
"""

import gzip
import hashlib
import io
import json
import shutil
import sys
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

from click.testing import CliRunner
from PIL import Image

import lampwright_solver as lw
from lampwright.cli import main
from tests.support.server import running_server

V1 = Path(__file__).parents[1] / "fixtures" / "v1"
GAMES = ("akari", "lightsout")
LEVELS = ("easy", "medium", "hard")

COMMANDS = [
    *(
        f"--game {game} --level mixed -n 9 --seed {seed}"
        for game in GAMES
        for seed in (0, 1, 2**63 - 1)
    ),
    "--seed 2 -n 5",
    "--seed 3 -n 20 --level hard",
    "--seed 3 -n 40 --level easy --size 4x4",
    *(
        f"--seed 4 -n 3 --level mixed --size {size}"
        for size in ("5x5", "6x11", "12x5", "14x14", "20x20")
    ),
    "--seed 4 --level medium --size 40x30",
    *(f"--seed 5 -n 3 --level mixed --black {black}" for black in (14, 27.5, 45)),
    *(
        f"--seed 6 -n 3 --level mixed --symmetry {symmetry}"
        for symmetry in ("none", "mirror", "four-way-mirror", "half-turn", "quarter-turn")
    ),
    *(
        f"--seed 7 -n 3 --level mixed --game lightsout {option}"
        for option in ("--size 3x3", "--size 9x4", "--size 20x20", "--stage 2", "--stage 999")
    ),
    *(
        f"--seed 8 -n 6 --level mixed --game {game} {options}"
        for game in GAMES
        for options in (
            "--split 40/30/30",
            "--split 40/30/30 --format csv",
            "--format csv",
            "--format text",
            "--format svg",
            "--format svg --solution",
            "--format png",
            "--format png --solution",
            "-o puzzles.jsonl.gz",
            "-o puzzles.csv",
        )
    ),
    *(
        f"--seed 9 -n 3 --level mixed --format {name}"
        for name in ("puzzlink", "tatham", "pzprv3", "dimacs")
    ),
]

CALLS = [
    {"seed": 1},
    *({"game": game, "level": level, "count": 3, "seed": 10} for game in GAMES for level in LEVELS),
    {"level": "hard", "seed": 11, "size": (8, 13), "black": 30, "symmetry": "mirror"},
    {"game": "lightsout", "seed": 12, "size": (7, 3), "stage": 5},
]

BOARDS = [
    "3x2:a3cB",
    "https://puzz.link/p?akari/3/2/gdg./",
    "pzprv3\nlightup\n2\n3\n. 3 .\n. . -\n",
    "...\n...\n...",
    ".4.\n..#",
    "...#0..##.\n2.#.....1.\n.3.......#\n...1....1.\n..........\n"
    "..........\n.1....1...\n1.......#.\n.#.....2.3\n.01..1#...",
    '{"game": "lightsout", "rows": ["010", "111", "010"]}',
    '{"game": "lightsout", "rows": ["10000", "00000", "00000", "00000", "00000"]}',
]


def fingerprint(data):
    """Of the content: compression depends on the machine's zlib."""
    if data.startswith(b"\x1f\x8b"):
        data = gzip.decompress(data)
    elif data.startswith(b"\x89PNG"):
        picture = Image.open(io.BytesIO(data))
        data = repr(picture.size).encode() + picture.convert("RGBA").tobytes()
    return hashlib.sha256(data).hexdigest()[:16]


def outcome_of(steps):
    """What any list of steps must keep: its fields, its total effort, and where it ends."""
    fields = {"technique", "text", "place", "close", "because", "effort"}
    assert all(fields <= step.keys() and step["text"] for step in steps)
    return {
        "effort": sum(step["effort"] for step in steps),
        "placed": sorted(square for step in steps for square in step["place"]),
    }


def written_by(command, folder):
    """The fingerprint of each file that `generate` writes into an empty folder."""
    *words, name = (command if " -o " in command else f"{command} -o out").split()
    result = CliRunner().invoke(main, ["generate", "-j1", *words, str(folder / name)])
    assert result.exit_code == 0, result.output
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.name: fingerprint(path.read_bytes()) for path in files}


def generated_by(call):
    """Lines of JSON, so that the order of the fields counts too."""
    return [json.dumps(puzzle.record()) for puzzle in lw.generate(**call)]


def python_results():
    results = {"names": dict.fromkeys(lw.__all__, True)}
    puzzles = [lw.generate(**call)[0] for call in CALLS]
    for puzzle in puzzles:
        results[puzzle.board.id] = {
            "puzzle": asdict(puzzle),
            "solve": asdict(lw.solve(puzzle)),
            "solve a record": lw.solve(puzzle.record()).record(),
            "explain": outcome_of([step.record() for step in lw.explain(puzzle)]),
            "check": [lw.check(puzzle, puzzle.solution), lw.check(puzzle, [])[0].record()],
        }
    for text in BOARDS:
        [board] = lw.parse(text)
        results[text] = {
            "parse": [asdict(board), board.id, board.width, board.height],
            "sound": lw.solve(text).sound,
            "solve": lw.solve(text).record(),
            "solve ungraded": lw.solve(board, grade=False).record(),
            "check": [asdict(v) for v in lw.check(board, [(0, 0), (0, 0), (0, 1), (1, 0)])],
        }
    return json.loads(json.dumps(results))


def _summary(reply):
    kind = reply.headers["Content-Type"].split(";")[0]
    summary = {"status": reply.status_code, "type": kind}
    if "ETag" in reply.headers:
        summary["has an ETag"] = True
    if not kind.endswith("json"):
        return summary | ({"picture": fingerprint(reply.content)} if "image" in kind else {})
    body = reply.json()
    if body.get("steps"):
        body["steps"] = outcome_of(body["steps"])
    if "detail" in body:  # It lists what may be chosen, and such lists grow.
        body["detail"] = bool(body["detail"])
    return summary | {"body": body}


def _follow_hints(server, path):
    """The answer that a player reaches by doing as each hint says."""
    position = {"answer": [], "dots": []}
    for _ in range(200):
        hint = server.post(f"{path}/hint", position).json()
        assert {"technique", "text", "place", "close", "because", "mistakes"} <= hint.keys()
        if hint["technique"] == "solved":
            return sorted(position["answer"])
        position["answer"] += hint["place"]
        position["dots"] += hint["close"]
    raise AssertionError(f"the hints for {path} never end")


def route_replies(folder):
    """A conversation with a server on version 1's bank. The order of the requests matters."""
    shutil.copy(V1 / "bank.db", folder)
    replies = {}
    with running_server(folder, "--no-generator") as server:

        def ask(path, body=None):
            reply = server.get(path) if body is None else server.post(path, body)
            request = f"{len(replies)} {path}" + ("" if body is None else f" {json.dumps(body)}")
            replies[request] = _summary(reply)
            return reply

        for game in GAMES:
            for level in ("easy", "hard"):
                day = "2025-01-09"
                daily = ask(f"/v1/{game}/daily?level={level}&date={day}&tz=Asia/Tokyo").json()
                ask(f"/v1/{game}/dailies?level={level}&from={day}&to={day}")
                path = f"/v1/puzzles/{daily['id']}"
                for ending in ("", ".svg", ".svg?solution=1", ".png", ".png?solution=1", "/stats"):
                    ask(path + ending)
                answer = ask(f"{path}/solution").json()["solution"]
                if level == "easy":
                    replies[f"{path}/hint"] = _follow_hints(server, path)
                solve = {"attempt": "new-0", "answer": answer, "time_ms": 60_000}
                for change in (
                    {},
                    {},
                    {"time_ms": 61_000},
                    {"attempt": "new-1", "time_ms": 30_000, "hints": 1},
                    {"attempt": "new-2", "time_ms": 70_000},
                    {"attempt": "wrong", "answer": answer[1:]},
                    {"attempt": "hasty", "time_ms": 1},
                    {"attempt": "attempt-0", "time_ms": 95_000},
                ):
                    ask(f"{path}/solves", solve | change)
                ask(f"{path}/stats")
                ask(f"/v1/{game}/stats?level={level}")
            ask(f"/v1/{game}/stats")
            for level in LEVELS:
                ask(f"/v1/{game}/next?level={level}")
        for path in (
            "/v1/puzzles/r7c3gvpbgqg7rgm3",
            "/v1/puzzles/gesooc55inrg52fa/solution",
            "/v1/puzzles/ukix5f2fiift4hjo",
            "/v1/puzzles/aaaaaaaaaaaaaaaa",
            "/v1/akari/daily?date=2999-01-01",
            "/v1/akari/daily?date=2024-12-31",
            "/v1/akari/daily?level=extreme",
            "/v1/akari/daily?tz=Nowhere",
            "/v1/lightsout/next?stage=1000",
            "/v1/chess/daily",
            *("/healthz", "/readyz", "/metrics", "/docs", "/"),
        ):
            ask(path)
        for text in (*BOARDS, "3x2:a3c"):
            ask("/v1/solve", {"puzzle": text})
        wrong = {"answer": [[0, 1]], "dots": [[0, 0]]}
        hint = server.post("/v1/puzzles/cwuszdhkbbvsaqm7/hint", wrong).json()
        replies["a mistake"] = [hint["technique"], hint["mistakes"]]
        paths = server.get("/openapi.json").json()["paths"]
        replies["/openapi.json"] = {path: dict.fromkeys(paths[path], True) for path in paths}
    return replies


def record(destination):
    def in_a_new_folder(function, *arguments):
        with TemporaryDirectory() as folder:
            return function(*arguments, Path(folder))

    for name, answers in {
        "files": {command: in_a_new_folder(written_by, command) for command in COMMANDS},
        "generated": {str(call): generated_by(call) for call in CALLS},
        "python": python_results(),
        "routes": in_a_new_folder(route_replies),
    }.items():
        lines = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in answers.items())
        (destination / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    record(Path(sys.argv[1]))
