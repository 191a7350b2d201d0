"""Walks a Polyglot book from the start, and prints the entries that python-chess finds."""

import sys

import chess
import chess.polyglot

with chess.polyglot.open_reader(sys.argv[1]) as book:
    boards = [chess.Board()]
    boards += [chess.Board(fen) for fen in sys.argv[2:]]
    seen = set()
    while boards:
        board = boards.pop()
        entries = list(book.find_all(board, minimum_weight=0))
        moves = " ".join(f"{entry.move}:{entry.weight}" for entry in entries)
        print(board.fen(en_passant="fen"), "|", moves)
        for entry in entries:
            after = board.copy(stack=False)
            after.push(entry.move)
            if (key := chess.polyglot.zobrist_hash(after)) not in seen:
                seen.add(key)
                boards.append(after)
