"""Prints small sets of pieces in each variant, and which sides python-chess lets win with them."""

import random

import chess
import chess.variant

chance = random.Random(1)
for name in ["crazyhouse", "atomic", "antichess", "3check", "horde"]:
    for _ in range(6000):
        board = chess.variant.find_variant(name)(None)
        kings = {"antichess": "", "horde": "k"}.get(name, "Kk")
        kinds = chance.choice(["PNBRQ", "NB", "B", "N"])
        white = chance.choices(kinds, k=chance.randrange(name in ["antichess", "horde"], 5))
        black = chance.choices(chance.choice([kinds, "PNBRQ"]).lower(), k=chance.randrange(4))
        squares = chance.sample(range(8, 56), 12)
        for letter, square in zip([*kings, *white, *black], squares, strict=False):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        board.turn = chance.choice(chess.COLORS)
        if not board.was_into_check():
            can_win = [int(not board.has_insufficient_material(side)) for side in chess.COLORS]
            print(name, board.fen(), "".join(map(str, can_win)), sep="|")
