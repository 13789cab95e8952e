"""Times the explorer from a key press to the finished frame, on a pseudo-terminal."""
import fcntl
import os
import pty
import select
import struct
import termios
import time

ROUNDS = 10
QUIET_SECONDS = 0.25


def await_frame(terminal, start):
    """Seconds from `start` to the last output. A frame that is not finished keeps changing."""
    last = None
    while select.select([terminal], [], [], QUIET_SECONDS if last else 60)[0]:
        os.read(terminal, 1 << 16)
        last = time.perf_counter()
    return last - start


def measure(command, folder, screen):
    """The seconds to open, and the seconds for each key."""
    start = time.perf_counter()
    child, terminal = pty.fork()
    if child == 0:
        fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("HHHH", screen.rows, screen.columns, 0, 0))
        os.chdir(folder)
        os.execve(command[0], command, dict(os.environ, TERM="xterm-256color", LC_ALL="C.UTF-8"))
    opening = await_frame(terminal, start)
    delays = []
    for key in screen.keys * ROUNDS:
        start = time.perf_counter()
        os.write(terminal, key.encode())
        delays.append(await_frame(terminal, start))
    os.write(terminal, b"Q")
    os.waitpid(child, 0)
    os.close(terminal)
    return opening, delays
