"""Runs the SQL of docs/database.md in DuckDB, on Parquet and on CSV, beside python-chess.

The argument is the tabiya program.
"""

import collections
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import chess.pgn
import duckdb

program = Path(sys.argv[1]).resolve()
pgn = Path(os.environ["TABIYA_TEST_DATA"], "pgn/games/lichess-2025-05.pgn").resolve()
docs = Path(__file__).parents[3] / "docs/database.md"
query = re.search(r"```sql\n(.*?)```", docs.read_text(), re.DOTALL)[1]

clocks, plies = collections.defaultdict(list), 0
with pgn.open() as file:
    while game := chess.pgn.read_game(file):
        for node in game.mainline():
            plies += 1
            if node.ply() == 40 and node.clock() is not None:
                clocks[game.headers["TimeControl"]].append(node.clock())
rows = [(control, len(left), round(sum(left) / len(left), 1)) for control, left in clocks.items()]
expected = sorted(rows, key=lambda row: (-row[1], row[0]))[:5]

with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    for form in ["parquet", "csv"]:
        convert = [program, "pgn", "convert", "--to", form, "--out"]
        subprocess.run([*convert, f"games.{form}", pgn], check=True)
        subprocess.run([*convert, f"positions.{form}", pgn, "--all-positions"], check=True)
        found = duckdb.sql(query.replace(".parquet", f".{form}")).fetchall()
        assert found == expected, (found, expected)

        # Enough rows for several of Parquet's groups.
        subprocess.run([*convert, f"many.{form}", *[pgn] * 12, "--all-positions"], check=True)
        assert duckdb.sql(f"SELECT count(fen) FROM 'many.{form}'").fetchone() == (12 * plies,)
    groups = "SELECT count(DISTINCT row_group_id) FROM parquet_metadata('many.parquet')"
    assert duckdb.sql(groups).fetchone()[0] > 1
