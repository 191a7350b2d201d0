"""Runs the program under a memory cap: on input past its limits, on much input, and when killed.

The argument is the tabiya program. Games come from TABIYA_TEST_DATA.
"""

import contextlib
import os
import resource
import signal
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

PROGRAM = os.path.abspath(sys.argv[1])
GAMES = Path(os.environ["TABIYA_TEST_DATA"], "pgn/games/twic1599.pgn").read_bytes()
ROOK = "8/8/8/3k4/8/8/8/R3K3 w - -"


def start(arguments, file_size=resource.RLIM_INFINITY):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
        resource.setrlimit(resource.RLIMIT_FSIZE, (file_size, file_size))
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen([PROGRAM, *arguments], preexec_fn=cap, bufsize=0, **pipes)


def feed(process, head, unit, times):
    with contextlib.suppress(BrokenPipeError):
        process.stdin.write(head)
        while times != 0:
            process.stdin.write(unit)
            times -= 1
        process.stdin.close()


def run(arguments, head=b"", unit=b"", times=0, **caps):
    """Returns the status, the last of the output, the CPU seconds and the peak MiB."""
    process = start(arguments, **caps)
    threading.Thread(target=feed, args=(process, head, unit, times), daemon=True).start()
    watchdog = threading.Timer(60, process.kill)
    watchdog.start()
    output = b""
    while chunk := process.stdout.read(1 << 16):
        output = (output + chunk)[-2000:]
    _, status, usage = os.wait4(process.pid, 0)
    watchdog.cancel()
    seconds = usage.ru_utime + usage.ru_stime
    return os.waitstatus_to_exitcode(status), output.decode(), seconds, usage.ru_maxrss / 1024


def refuses(arguments, cause, head=b"", unit=b"", **caps):
    endless = -1 if unit else 0
    status, output, seconds, _ = run(arguments, head, unit * (1 << 14), endless, **caps)
    assert status == 1 and cause in output and seconds < 10, (arguments, head, status, output)
    print(f"{seconds:5.1f} s  {output.splitlines()[-1][:110]}")


def past_the_limits():
    check, tag = ["pgn", "check", "-"], b'[Event "x"]\n'
    refuses(check, "there is no game", unit=b"x")
    refuses(check, "there is no game", unit=b"Dear diary\n")
    for head, unit in [
        (b'[Event "', b"x"),
        (tag, b'[Tag "x"]\n'),
        (tag + b"1. e4 {", b"x"),
        (tag, b"Nf3 Nf6 Ng1 Ng8 "),
    ]:
        refuses(check, "longer than 16 MiB", head, unit)
    refuses(check, "nested more than 256", tag + b"1. e4 ", b"(1. d4 ")
    refuses(["suite", "-"], "longer than 16 MiB", unit=b"x")
    refuses(["inspect", "-"], "longer than 64 MiB", unit=b"x")
    refuses(["perft", "256"], "255")
    refuses(["analyze", "--hash", "4096"], "cannot allocate")
    refuses(["analyze", "--threads", "257"], "256")
    refuses(["tb", "generate", "KQRKRR", "--out", "tables"], "at most 5")
    refuses(["tb", "generate", "KRPKR", "--out", "tables", "--memory", "100"], "100 MiB")

    Path("claims").mkdir()
    Path("claims/KRvK.dtm").write_bytes(b"TBYMATE\x01KRvK\0\0\0\0" + b"\xff" * 64)
    refuses(["tb", "probe", ROOK, "--dtm", "claims"], "damaged")
    Path("claims/KRvK.dtm").unlink()
    Path("claims/KRvK.rtbw").write_bytes(b"\x71\xe8\x23\x5d\x31\0\x66\x44\xee\0" + b"\x7f" * 70)
    refuses(["tb", "probe", ROOK, "--syzygy", "claims"], "damaged")
    with open("huge.bin", "wb") as file:
        file.truncate(2 << 30)
    refuses(["book", "probe", "huge.bin"], "larger than")
    os.remove("huge.bin")


def grows_with_the_job():
    long_game = (b'[Event "x"]\n\n', b"Nf3 {a} Nf6 (Nc6) Ng1 Ng8 " * 1000, 10)
    for arguments, (head, unit, times), is_streamed in [
        (["pgn", "check", "-"], (b"", GAMES, 20), True),
        (["pgn", "convert", "-"], (b"", GAMES, 5), True),
        (["book", "build", "-", "--out", "book.bin"], (b"", GAMES, 10), True),
        (["inspect", "-", "--json"], (b"", b"startpos moves e4\n" * 100, 30), True),
        (["pgn", "convert", "-"], long_game, False),
    ]:
        small, large = (run(arguments, head, unit, factor * times) for factor in (1, 10))
        slower, larger = large[2] / max(small[2], 0.05), large[3] / small[3]
        print(f"{' '.join(arguments[:2])}, ten times: {slower:.1f}x time, {larger:.1f}x memory")
        assert small[0] == large[0] == 0, (small, large)
        assert slower < 20 and larger < (3 if is_streamed else 10)


def leaves_no_half_file():
    for command in (["book", "build"], ["pgn", "annotate"], ["pgn", "convert"]):
        Path("old").write_text("old")
        process = start([*command, "-", "--out", "old"])
        threading.Thread(target=feed, args=(process, b"", GAMES, -1), daemon=True).start()
        time.sleep(1)
        assert process.poll() is None
        process.kill()
        process.wait()
        quick = ["--nodes", "50"] if "annotate" in command else []
        refuses([*command, "-", "--out", "old", *quick], "cannot write old", GAMES, file_size=2000)
        assert Path("old").read_text() == "old"

    generate = ["tb", "generate", "KQKR", "--out", "tables"]
    refuses(generate, "File too large", file_size=2000)
    assert not list(Path("tables").iterdir())
    process = start(generate)
    while len(list(Path("tables").glob("*.dtm"))) < 2:
        time.sleep(0.01)
    process.kill()
    process.wait()
    assert not Path("tables/KQvKR.dtm").exists()
    assert "mate in 14" in run(["tb", "probe", ROOK, "--dtm", "tables"])[1]


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    past_the_limits()
    grows_with_the_job()
    leaves_no_half_file()
