"""Tries to make the UCI engine crash, hang, move illegally or lose a `bestmove`.

Arguments: the tabiya program, the number of games at 1+0.01, and the number of random commands.
Syzygy tables come from TABIYA_TEST_DATA.
"""

import faulthandler
import os
import queue
import random
import subprocess
import sys
import threading
import time
from collections import Counter, deque

import chess
import chess.engine

PROGRAM, GAMES, COMMANDS = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
TABLES = os.environ["TABIYA_TEST_DATA"] + "/syzygy/3-4"
OPTIONS = {
    "Threads": [1, 1, 1, 2],
    "Hash": [1, 16],
    "OwnBook": [False, True],
    "SyzygyPath": ["<empty>", TABLES],
    "Use NNUE": [True, True, False],
    "Skill Level": [20, 20, 20, 3, 12],
}


def expect_progress():
    faulthandler.dump_traceback_later(60, exit=True)


def play(engines, number):
    expect_progress()
    is_chess960, ponders = number % 5 == 0, number % 4 == 1
    board = chess.Board.from_chess960_pos(random.randrange(960)) if is_chess960 else chess.Board()
    for engine in engines:
        engine.configure({name: random.choice(values) for name, values in OPTIONS.items()})
    clocks, is_late = [1.0, 1.0], False
    while not (board.is_game_over() or board.is_fifty_moves() or board.is_repetition()):
        limit = chess.engine.Limit(
            white_clock=clocks[chess.WHITE],
            black_clock=clocks[chess.BLACK],
            white_inc=0.01,
            black_inc=0.01,
        )
        start = time.monotonic()
        # python-chess keeps the board. If it later shows the pondered position when the game
        # ends, the next game opens with `ponderhit`. So it gets a copy.
        move = engines[board.turn].play(board.copy(), limit, game=number, ponder=ponders).move
        left = clocks[board.turn] - (time.monotonic() - start)
        assert move in board.legal_moves, board.fen()
        clocks[board.turn], is_late = max(left, 0) + 0.01, is_late or left < 0
        board.push(move)
    return "with an overstepped clock" if is_late else "in time"


def play_games():
    with (
        chess.engine.SimpleEngine.popen_uci(PROGRAM) as black,
        chess.engine.SimpleEngine.popen_uci(PROGRAM) as white,
    ):
        counts = Counter(play([black, white], number) for number in range(GAMES))
    print("Games:", dict(counts))


def random_command(board):
    kind = random.choice(["go", "go", "stop", "isready", "setoption", "position", "other"])
    if kind == "go":
        limits = ["infinite", "movetime 8", "depth 6", "nodes 3000", "wtime 200 btime 200"]
        return f"go {random.choice(['', '', 'ponder '])}{random.choice(limits)}"
    if kind == "setoption":
        name, values = random.choice([*OPTIONS.items(), ("MultiPV", [1, 3])])
        return f"setoption name {name} value {random.choice(values)}"
    if kind == "position":
        for _ in range(random.randrange(6)):
            board.push(random.choice(list(board.legal_moves)))
            if board.is_game_over():
                board.reset()
        return "position startpos moves " + " ".join(move.uci() for move in board.move_stack)
    return random.choice(["ponderhit", "nonsense"]) if kind == "other" else kind


def send_commands():
    engine = subprocess.Popen(PROGRAM, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    lines = queue.Queue()
    threading.Thread(target=lambda: list(map(lines.put, engine.stdout)), daemon=True).start()
    # The position of each `go` that has no answer yet.
    board, searches, unanswered_pings = chess.Board(), deque(), 0
    for number in range(COMMANDS):
        expect_progress()
        must_settle = number % 50 == 49 or number == COMMANDS - 1
        command = "stop" if must_settle else random_command(board)
        print(command, file=engine.stdin, flush=True)
        searches.extend([board.copy(stack=False)] if command.startswith("go") else [])
        unanswered_pings += command == "isready"
        time.sleep(random.choice([0, 0, 0.01]) * random.random())
        while must_settle and (searches or unanswered_pings):
            words = lines.get().split()
            unanswered_pings -= words[0] == "readyok"
            if words[0] == "bestmove":
                assert chess.Move.from_uci(words[1]) in searches.popleft().legal_moves, words
    print("quit", file=engine.stdin, flush=True)
    assert engine.wait() == 0
    print(COMMANDS, "commands, and every answer came")


random.seed(1)
send_commands()
play_games()
