"""Scans PGN files, and prints 1,000 of their positions, each with its moves and their results.

Half of the positions are from the first 20 plies of a game, and half from anywhere.
"""

import collections
import random
import sys

import chess.pgn

RESULTS = ["1-0", "1/2-1/2", "0-1"]
table = collections.defaultdict(lambda: collections.defaultdict(lambda: [0, 0, 0, 0]))
games = []
for path in sys.argv[1:]:
    with open(path, encoding="utf-8", errors="replace") as file:
        while game := chess.pgn.read_game(file):
            board, first_moves = game.board(), {}
            for move in game.mainline_moves():
                first_moves.setdefault(board.epd(), move.uci())
                board.push(move)
            result = game.headers["Result"]
            for epd, uci in first_moves.items():
                table[epd][uci][RESULTS.index(result) if result in RESULTS else 3] += 1
            games += [list(first_moves)] if first_moves else []

chance = random.Random(1)
for number in range(1000):
    epd = chance.choice(chance.choice(games)[: 20 if number % 2 else None])
    rows = sorted(f"{uci} {counts[:3]}" for uci, counts in table[epd].items())
    print(epd, " ".join(rows), sep="|")
