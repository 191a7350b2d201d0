"""Measures the database beside Scid and pgn-extract, in one run.

Arguments: the tabiya program, the `database` example, a PGN file, and a folder for scratch files.
"""

import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import chess
import chess.pgn

# The positions come from the first games, which are real ones. The peers get fewer of them.
REAL_GAMES, POSITIONS, SCID_POSITIONS, EXTRACT_POSITIONS = 15_000, 1_000, 100, 3


def run(command: Sequence[str | Path], text: str = "") -> str:
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


def sample_positions(pgn: str) -> list[str]:
    """One position at a random ply of every fifteenth game."""
    chance, fens = random.Random(1), list[str]()
    with open(pgn, encoding="utf-8") as file:
        while len(fens) < POSITIONS and (game := chess.pgn.read_game(file)):
            fens.append(chance.choice([game, *game.mainline()]).board().fen())
            for _ in range(REAL_GAMES // POSITIONS - 1):
                chess.pgn.skip_game(file)
    chance.shuffle(fens)
    return fens


def import_games(tabiya: str, pgn: str, path: Path) -> None:
    """The median of five imports into a new file."""
    times, memory = [], 0
    for _ in range(5):
        path.unlink(missing_ok=True)
        os.sync()
        start, command = time.monotonic(), [tabiya, "db", "import", str(path), pgn, "--json"]
        child = subprocess.Popen(command, stdout=subprocess.PIPE)
        memory = max(memory, os.wait4(child.pid, 0)[2].ru_maxrss // 1024)
        times.append(time.monotonic() - start)
    assert child.stdout
    report = json.load(child.stdout)
    slow, _, median, _, fast = sorted(sum(report.values()) / seconds for seconds in times)
    print(f"Import: {report}, {median:,.0f} games a second ({slow:,.0f}–{fast:,.0f}), {memory} MiB")
    print(f"Size: {path.stat().st_size / 1e6:.0f} MB; PGN {Path(pgn).stat().st_size / 1e6:.0f} MB")


def scid_times(pgn: str, fens: list[str], folder: Path) -> list[tuple[float, int]]:
    """The seconds and the games of each search, with the database open and warm."""
    script = f"""
        set base [sc_base create {{{folder / "scid"}}}]
        puts [lindex [time {{sc_base import $base {{{pgn}}}}}] 0]
        foreach fen {{{" ".join(f"{{{fen}}}" for fen in [fens[-1], *fens])}}} {{
            sc_game new
            sc_game startBoard $fen
            set micros [lindex [time {{sc_search board RESET Exact 0 0}}] 0]
            puts "$micros [sc_filter count]"
        }}
        sc_base close $base
        exit
    """
    (folder / "search.tcl").write_text(script)
    importing, _, *lines = run(["tkscid", folder / "search.tcl"]).splitlines()
    size = sum(path.stat().st_size for path in folder.glob("scid.*"))
    print(f"Scid: imports in {float(importing) / 1e6:.1f} s, {size / 1e6:.0f} MB")
    return [(float(line.split()[0]) / 1e6, int(line.split()[1])) for line in lines]


def extract_time(pgn: str, fen: str, folder: Path) -> float:
    (folder / "tags").write_text(f'FEN "{fen}"\n')
    start = time.monotonic()
    run(["pgn-extract", "--quiet", f"-t{folder / 'tags'}", pgn])
    return time.monotonic() - start


def measure(tabiya: str, example: str, pgn: str, folder: Path) -> None:
    path, fens = folder / "games.tabiya", sample_positions(pgn)
    import_games(tabiya, pgn, path)
    lines = run([example, "time", path], "\n".join([*fens, *[chess.STARTING_FEN] * 9]))
    rows = [[float(word) for word in line.split()] for line in lines.splitlines()]
    exploring, finding, games = zip(*rows[: len(fens)], strict=True)
    for job, times in [("Explore", exploring), ("Find", finding)]:
        median, slowest = statistics.median(times) * 1e3, max(times) * 1e3
        print(f"{job}: median {median:.3f} ms, slowest {slowest:.1f} ms")
    print(f"Explore the start: {statistics.median(row[0] for row in rows[-9:]) * 1e3:.2f} ms")

    scid = scid_times(pgn, fens[:SCID_POSITIONS], folder)
    extract = [extract_time(pgn, fen, folder) for fen in fens[:EXTRACT_POSITIONS]]
    for peer, theirs in [("Scid", [row[0] for row in scid]), ("pgn-extract", extract)]:
        ratios = [their / our for their, our in zip(theirs, finding, strict=False)]
        median, least = statistics.median(ratios), min(ratios)
        millis = statistics.median(theirs) * 1e3
        print(f"{peer}: median {millis:,.1f} ms; ratio {median:,.0f}, at least {least:,.0f}")
    # Scid keeps the duplicates.
    assert all(row[1] >= ours > 0 for row, ours in zip(scid, games, strict=False))


def main() -> None:
    tabiya, example, pgn, parent = sys.argv[1:]
    folder = Path(tempfile.mkdtemp(dir=parent))
    try:
        measure(tabiya, example, pgn, folder)
    finally:
        shutil.rmtree(folder)


if __name__ == "__main__":
    main()
