"""Compares Tabiya's UCI client with python-chess on the same engine: its lines, and its speed.

    python3 benches/client.py target/release/examples/client ENGINE SUITE.epd [ROUNDS]

With no ROUNDS it compares only the lines, and fails if they differ.
"""

import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import chess
import chess.engine

DEPTH, POSITIONS, SEARCHES = 10, 50, 10_000


def ours(command: list[str], text: str = "") -> str:
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


def their_lines(engine: chess.engine.SimpleEngine, fen: str) -> Iterator[str]:
    limit = chess.engine.Limit(depth=DEPTH)
    with engine.analysis(chess.Board(fen), limit, multipv=3, game=fen) as lines:
        for line in lines:
            if "score" in line:
                score = line["score"].relative
                shown = f"mate {score.mate()}" if score.is_mate() else f"cp {score.score()}"
                moves = " ".join(move.uci() for move in line["pv"])
                yield f"{line['depth']} {line['multipv']} {shown} {moves}"


def their_seconds(program: str) -> float:
    with chess.engine.SimpleEngine.popen_uci(program) as engine:
        board, limit, start = chess.Board(), chess.engine.Limit(nodes=1), time.perf_counter()
        for _ in range(SEARCHES):
            engine.play(board, limit, info=chess.engine.INFO_SCORE | chess.engine.INFO_PV)
        return time.perf_counter() - start


def main(client: str, program: str, suite: str, rounds: str = "0") -> None:
    records = Path(suite).read_text().splitlines()[:POSITIONS]
    fens = [" ".join(record.split()[:4]) + " 0 1" for record in records]
    with chess.engine.SimpleEngine.popen_uci(program) as engine:
        theirs = [line for fen in fens for line in their_lines(engine, fen)]
    found = ours([client, "lines", program, str(DEPTH)], "\n".join(fens)).splitlines()
    assert theirs and found == theirs, "the lines differ"
    print(f"all {len(theirs)} lines of {len(fens)} positions are equal")

    speed = [client, "speed", program, str(SEARCHES)]
    times = [(float(ours(speed)), their_seconds(program)) for _ in range(int(rounds))]
    for own, other in times:
        print(f"{SEARCHES} searches: {own:.2f} s, and python-chess {other:.2f} s")
    if times:
        print(f"median ratio: {statistics.median(own / other for own, other in times):.3f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
