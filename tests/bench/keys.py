"""Times the explorer from a key press to the finished frame, on a pseudo-terminal."""
import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import termios
import time
from collections import namedtuple

import prepare
from timing import Failure

# Seconds to the last output, and to the offer of Esc if there was one.
Frame = namedtuple("Frame", "seconds offer is_over")
QUIET_SECONDS = 0.09  # progress is redrawn more often than this
AIM_SECONDS = 0.1
PATIENCE_SECONDS = 5
LONGEST_SECONDS = 60
CELL_WIDTH, CELL_HEIGHT = 8, 16
SIXEL_ANSWERS = {b"\033]10;?": b"\033]10;rgb:00/00/00\033\\",
                 b"\033]11;?": b"\033]11;rgb:ff/ff/ff\033\\",
                 b"\033[?1;1;0S": b"\033[?1;0;256S", b"\033[c": b"\033[?62;4c"}
PLAIN_ANSWERS = {b"\033[c": b"\033[?62c"}


def duration(seconds):
    if seconds < 1:
        return f"{1000 * seconds:.{1 if seconds < 0.01 else 0}f} ms"
    return f"{seconds:.{2 if seconds < 10 else 1}f} s"


class Explorer:
    def __init__(self, screen, shape):
        command = [prepare.PROGRAM, *prepare.source(shape), *screen.arguments.split()]
        environment = {name: value for name, value in os.environ.items()
                       if name not in ("TMUX", "NO_COLOR", "LINES", "COLUMNS")}
        self.answers = SIXEL_ANSWERS if screen.has_sixel else PLAIN_ANSWERS
        self.drew_sixel = False
        self.outputs = []  # each with its time
        self.start = time.perf_counter()
        self.pid, self.terminal = pty.fork()
        if self.pid == 0:
            size = (screen.rows, screen.columns,
                    screen.columns * CELL_WIDTH, screen.rows * CELL_HEIGHT)
            fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("HHHH", *size))
            os.execve(command[0], command,
                      dict(environment, TERM="xterm-256color", LC_ALL="C.UTF-8"))

    def is_working(self):
        """Whether any thread runs, its own or gnuplot's."""
        states = subprocess.run(["ps", "-L", "-o", "state=", "-s", str(self.pid)],
                                capture_output=True, text=True).stdout
        return "R" in states or "D" in states

    def read(self):
        output = os.read(self.terminal, 1 << 16)
        self.outputs.append((time.perf_counter(), output))
        self.drew_sixel |= b"\033P" in output
        for question, answer in self.answers.items():
            if question in output:
                os.write(self.terminal, answer)
        return output

    def await_frame(self, patience):
        seconds, offer = 0, None
        while time.perf_counter() - self.start < patience:
            if select.select([self.terminal], [], [], QUIET_SECONDS)[0]:
                output = self.read()
                seconds = time.perf_counter() - self.start
                offer = offer or (seconds if b"Esc cancels" in output else None)
            elif not self.is_working() and not select.select([self.terminal], [], [], 0)[0]:
                return Frame(seconds, offer, False)
        return Frame(patience, offer, True)

    def press(self, keys, patience=PATIENCE_SECONDS):
        self.start = time.perf_counter()
        os.write(self.terminal, keys.encode())
        return self.await_frame(patience)

    def close(self):
        os.kill(self.pid, signal.SIGTERM)
        os.close(self.terminal)
        os.waitpid(self.pid, 0)


def describe(explorer, frame):
    """A table's cell. Work that is still under way is cancelled, and that is timed."""
    text = duration(frame.seconds)
    if frame.is_over:
        cancel = explorer.press("\033", LONGEST_SECONDS)
        text = f"over {frame.seconds} s; Esc {duration(cancel.seconds)}"
    if frame.seconds <= AIM_SECONDS:
        return text
    return f"{text} …" if frame.offer and frame.offer <= AIM_SECONDS else f"**{text}**"


def time_view(explorer, view):
    """The cells for opening a view, and for the slowest key in it."""
    if view.before:
        explorer.press(view.before, LONGEST_SECONDS)
    opening = explorer.press(view.opens) if view.opens else explorer.await_frame(LONGEST_SECONDS)
    opened = describe(explorer, opening) if view.opens else duration(opening.seconds)
    if opening.is_over:
        return opened, ""
    frames = []
    for key in view.moves:
        frames.append(explorer.press(key))
        if frames[-1].is_over:
            break
    slowest = max(frames, key=lambda frame: frame.seconds)
    return opened, describe(explorer, slowest) if slowest.seconds else "no change"


def opening(screen, shape, name):
    """Seconds from the start until the feature `name` is on screen, and until all work is done."""
    explorer = Explorer(screen, shape)
    try:
        frame = explorer.await_frame(LONGEST_SECONDS)
    finally:
        explorer.close()
    shown = [moment for moment, output in explorer.outputs if name.encode() in output]
    if frame.is_over or not shown:
        raise Failure(f"the explorer did not settle with {name} on screen")
    return shown[0] - explorer.start, frame.seconds


def visit(screen, shape):
    """Each view's two cells, by its name."""
    explorer = Explorer(screen, shape)
    try:
        cells = {view.name: time_view(explorer, view) for view in screen.views}
    finally:
        explorer.close()
    if explorer.drew_sixel != screen.has_sixel:
        raise Failure("the plots were not of the kind that the terminal offered")
    return cells
