"""Prints each game's main line and last position as python-chess reads them."""

import io
import re
import sys
from pathlib import Path

import chess.pgn

text = Path(sys.argv[1]).read_text(encoding="utf-8-sig", errors="replace")
if "\n" not in text.strip():
    # The import format allows a whole game on one line, and python-chess does not.
    text = text.replace('"]', '"]\n').replace("\n ", "\n")
# It also allows any number of empty lines, where python-chess takes two for the end of a game.
file = io.StringIO(re.sub(r"\n\s*\n", "\n\n", text))
while game := chess.pgn.read_game(file):
    board = game.board()
    moves = [board.san_and_push(move) for move in game.mainline_moves()]
    print(" ".join(moves), "|", board.fen())
