"""Kills imports at random moments, and lets one fill the disk. Nothing may be lost or wrong.

Arguments: the tabiya program, a PGN file of more than 65,535 games, and the number of kills.
"""

import json
import random
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

program, pgn, kills = sys.argv[1], sys.argv[2], int(sys.argv[3])
FIRST = '[White "First"]\n\n1. a3 { was here } h6 1-0\n'
POSITIONS = "".join(f"startpos moves {moves}\n" for moves in ["", "e4 c5", "d4 d5 c4", "a3 h6"])


def run(*arguments, text=None):
    command = [program, "db", *arguments, "--json"]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


def count(path):
    """The number of games, on which the explorer must agree."""
    games = json.loads(run("find", path, "--count"))["games"]
    assert json.loads(run("explore", path))["games"] == games
    assert "was here" in run("find", path, "--number", "1")
    return games


def fresh_copy(name):
    folder = scratch / name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    return shutil.copy(scratch / "first", folder)


def assert_completes(path, before):
    assert json.loads(run("import", path, pgn))["imported"] == total - before
    assert run("explore", path, "-", text=POSITIONS) == answers


def limit_files(size):
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


with tempfile.TemporaryDirectory() as name:
    scratch = Path(name)
    run("import", scratch / "first", "-", text=FIRST)
    whole, start = fresh_copy("whole"), time.monotonic()
    run("import", whole, pgn)
    seconds, total = time.monotonic() - start, count(whole)
    answers = run("explore", whole, "-", text=POSITIONS)

    chance, states = random.Random(1), []
    for _ in range(kills):
        path = fresh_copy("killed")
        child = subprocess.Popen([program, "db", "import", path, pgn], stdout=subprocess.DEVNULL)
        deadline, seen = time.monotonic() + chance.uniform(0, seconds), 1
        while time.monotonic() < deadline:
            seen = json.loads(run("explore", path))["games"]
            time.sleep(max(0, min(0.1, deadline - time.monotonic())))
        child.kill()
        child.wait()
        states.append(count(path))
        assert states[-1] >= seen
        assert_completes(path, states[-1])
    print(f"{kills} kills left", {games: states.count(games) for games in sorted(set(states))})
    assert len(set(states)) > 1

    for share in [0.01, 0.5, 0.9]:
        path, size = fresh_copy("full"), int(share * Path(whole).stat().st_size)
        failed = subprocess.run(
            [program, "db", "import", path, pgn],
            preexec_fn=lambda size=size: limit_files(size),
            capture_output=True,
            text=True,
        )
        # With room for its log, an import is safe even if the main file cannot grow.
        is_whole = failed.returncode == 0
        assert is_whole or (failed.returncode == 1 and "full" in failed.stderr), failed.stderr
        games = count(path)
        print(f"with room for {share:.0%} of the file: {games} games")
        assert is_whole == (games == total) and not (is_whole and share < 0.1)
        assert_completes(path, games)
