"""Has python-chess drive whole games between Tabiya and Stockfish.

Arguments: the tabiya program, the number of games, and the clock's seconds and increment.
Any illegal move, crash or loss on time by Tabiya ends the run with an error.
"""

import sys
import time

import chess
import chess.engine

program, games, base, increment = sys.argv[1], int(sys.argv[2]), *map(float, sys.argv[3:5])
with (
    chess.engine.SimpleEngine.popen_uci(program) as tabiya,
    chess.engine.SimpleEngine.popen_uci("stockfish") as stockfish,
):
    for number in range(games):
        board, ours, clocks = chess.Board(), number % 2 == 0, [base, base]
        while not board.is_game_over(claim_draw=True):
            limit = chess.engine.Limit(
                white_clock=clocks[chess.WHITE],
                black_clock=clocks[chess.BLACK],
                white_inc=increment,
                black_inc=increment,
            )
            engine, start = tabiya if board.turn == ours else stockfish, time.monotonic()
            result = engine.play(board, limit, game=number, info=chess.engine.INFO_ALL)
            left = clocks[board.turn] - (time.monotonic() - start)
            assert result.move in board.legal_moves
            assert engine is stockfish or (left > 0 and "score" in result.info), board.fen()
            clocks[board.turn] = max(left, 0) + increment
            board.push(result.move)
        side = chess.COLOR_NAMES[ours]
        print(f"{board.result(claim_draw=True)} in {board.ply()} plies, Tabiya as {side}")
