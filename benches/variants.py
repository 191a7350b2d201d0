"""Plays Tabiya in the variants at 0.1 s a move, with python-chess as the referee.

It sends what lichess-bot does, since that is built on python-chess too.
"""

import argparse
import contextlib
import logging
import math
import random
import statistics

import chess
import chess.engine
import chess.variant

VARIANTS = ["crazyhouse", "atomic", "antichess", "3check", "kingofthehill", "horde", "racingkings"]
LIMIT = chess.engine.Limit(time=0.1)

Player = chess.engine.SimpleEngine | None


def play(board: chess.Board, players: dict[bool, Player], chance: random.Random) -> chess.Outcome:
    """A player that is None moves at random."""
    game = object()
    while not (outcome := board.outcome()):
        if board.is_repetition(3) or board.is_fifty_moves():
            return chess.Outcome(chess.Termination.THREEFOLD_REPETITION, None)
        engine = players[board.turn]
        move = engine.play(board, LIMIT, game=game).move if engine else None
        if engine and not move:
            raise RuntimeError(f"{engine.id['name']} has no move in {board.fen()}")
        board.push(move or chance.choice(list(board.legal_moves)))
    return outcome


def match(variant: str, ours: Player, theirs: Player, games: int, random_plies: int) -> list[float]:
    """Our points in each game. Each opening is played from both sides."""
    chance, points = random.Random(1), []
    for _ in range(games // 2):
        start = chess.variant.find_variant(variant)()
        for _ in range(random_plies):
            start.push(chance.choice(list(start.legal_moves)))
        for side in chess.COLORS:
            winner = play(start.copy(), {side: ours, not side: theirs}, chance).winner
            points.append(0.5 if winner is None else float(winner == side))
    return points


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tabiya", help="the program")
    parser.add_argument("opponent", help="another program, or `random`")
    parser.add_argument("variants", nargs="*", default=VARIANTS)
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--level", type=int, help="the opponent's Skill Level")
    parser.add_argument("--random-plies", type=int, default=0, help="to vary the openings")
    options = parser.parse_intermixed_args()

    # In racing kings Fairy-Stockfish offers to ponder on moves after the end of the game.
    logging.getLogger("chess.engine").setLevel(logging.CRITICAL)
    with contextlib.ExitStack() as engines:
        ours, theirs = (
            None
            if program == "random"
            else engines.enter_context(chess.engine.SimpleEngine.popen_uci(program))
            for program in [options.tabiya, options.opponent]
        )
        if theirs and options.level is not None:
            theirs.configure({"Skill Level": options.level})
        for variant in options.variants:
            points = match(variant, ours, theirs, options.games, options.random_plies)
            margin = 1.96 * statistics.stdev(points) / math.sqrt(len(points))
            wins, draws, losses = (points.count(result) for result in [1, 0.5, 0])
            share = f"{statistics.mean(points):.0%} ± {100 * margin:.0f}"
            print(f"{variant}: {share} (+{wins} ={draws} -{losses})", flush=True)


if __name__ == "__main__":
    main()
