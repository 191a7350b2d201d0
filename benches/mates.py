"""Counts the known mates that `tabiya mate` proves, or that a UCI engine finds, in a second each.

    python3 benches/mates.py SUITE.epd tabiya PROGRAM
    python3 benches/mates.py SUITE.epd uci PROGRAM

A mate is false if it is for the wrong side, or quicker than the best known. Needs python-chess.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import chess
import chess.engine


def by_tabiya(program: str, fens: list[str]) -> Iterator[int | None]:
    command = [program, "mate", "-", "--time", "1s", "--first", "--json"]
    ran = subprocess.run(command, input="\n".join(fens), capture_output=True, text=True, check=True)
    for fen, line in zip(fens, ran.stdout.splitlines(), strict=True):
        found, board = json.loads(line), chess.Board(fen)
        for move in found["pv"]:
            board.push_uci(move)
        assert found["mate"] is None or board.is_checkmate(), line
        yield found["mate"]


def by_uci(program: str, fens: list[str]) -> Iterator[int | None]:
    with chess.engine.SimpleEngine.popen_uci(program) as engine:
        engine.configure({"Hash": 64})
        for fen in fens:
            with engine.analysis(chess.Board(fen), chess.engine.Limit(time=1), game=fen) as lines:
                scores = (line["score"].relative for line in lines if "score" in line)
                yield next((score.mate() for score in scores if score.is_mate()), None)


def main(suite: str, kind: str, program: str) -> None:
    known = re.findall(r"^(.*) bm #(-?\d+)", Path(suite).read_text(), re.MULTILINE)
    solve = by_tabiya if kind == "tabiya" else by_uci
    answers = zip(solve(program, [fen for fen, _ in known]), known, strict=True)
    found = [(mate, int(best)) for mate, (_, best) in answers if mate is not None]
    false = sum(mate * best < 0 or abs(mate) < abs(best) for mate, best in found)
    print(f"{len(found)} of {len(known)} mates, {false} of them false")


if __name__ == "__main__":
    main(*sys.argv[1:])
