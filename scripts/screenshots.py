"""Makes the pictures of the README and the docs from the real program, in a real xterm.

Usage: screenshots.py BINARY FOLDER
"""

import shutil
import sys
import time
from pathlib import Path

from PIL import Image
from terminal import Terminal, sheet

CORNER_BOT = Path(__file__).resolve().parent.parent / "examples/corner.py"
SEED = "2048"
REACTOR = "2 4 . . ./8 64 32 . ./16 128 256 4 ./2 512 8 . ./1024 2 . . ."
CROSSROADS = "1024 512 256 128/16 32 64 ./4 2 4 ./. . . ."
HEAT = ". . . . ./1 3 1 . ./. 2 0 1 ./. 1 2 . ./. . . . ."
SNAKE_STEPS = {(0, -1): "left", (0, 1): "right", (-1, 0): "up", (1, 0): "down"}


def furnish(terminal: Terminal) -> None:
    data = terminal.home / ".local/share/2048"
    data.mkdir(parents=True)
    (data / "highscores.txt").write_text("TOM 42000\nLILLY 34000\nBOB 28000\nyou 15400\n")
    config = terminal.home / ".config/2048"
    config.mkdir(parents=True)
    (config / "config.toml").write_text('player = "you"\n')


def played_moves(terminal: Terminal) -> str:
    return "".join(terminal.run("export").split("moves:")[1].split(";")[0].split())


def well_played(terminal: Terminal, moves: int, name: str) -> list[str]:
    """Starts a plain game with the coach's first moves, and returns its next ones."""
    terminal.run("new", "--seed", SEED)
    terminal.run("auto", "--moves", str(moves + 24))
    letters = played_moves(terminal)
    terminal.run("delete", str(terminal.state()["id"]), "--yes")
    terminal.run("new", "--seed", SEED, "--name", name)
    terminal.run("move", letters[:moves])
    return list(letters[moves:])


def animation(terminal: Terminal, path: Path) -> None:
    moves = well_played(terminal, 700, "lunch")
    terminal.open()
    frames: list[tuple[Image.Image, float]] = []
    for move in moves:
        terminal.run("move", move)
        until = time.monotonic() + 0.4
        while (now := time.monotonic()) < until:
            capture = terminal.picture()
            # Viewers slow down frames that are shorter than 20 ms.
            if not frames or (capture != frames[-1][0] and now - frames[-1][1] >= 0.02):
                frames.append((capture, now))
    pictures = [picture for picture, _ in frames]
    lengths = [round(1000 * (after[1] - before[1])) for before, after in zip(frames, frames[1:])]
    pictures[0].save(path, save_all=True, append_images=pictures[1:], duration=[*lengths, 1500], loop=0)


def feed_snake(terminal: Terminal, apples: int) -> None:
    state = terminal.state()
    while state["score"] < 10 * apples:
        (row, col), apple = state["snake"][0], state["apple"]
        free = [step for step in SNAKE_STEPS if [row + step[0], col + step[1]] not in state["snake"]]
        step = min(free, key=lambda step: abs(row + step[0] - apple[0]) + abs(col + step[1] - apple[1]))
        terminal.run("move", SNAKE_STEPS[step])
        state = terminal.state()


def games(terminal: Terminal) -> list[Image.Image]:
    pictures = []

    def shoot(*keys: str) -> None:
        terminal.open()
        terminal.press(*keys)
        pictures.append(terminal.picture())

    shoot()
    terminal.run("new", "thermal", "--name", "reactor", "--board", REACTOR, "--heat", HEAT)
    shoot()
    terminal.run("new", "snake", "--name", "snake", "--seed", "3", "--speed", "2")
    feed_snake(terminal, 16)
    shoot("p")
    safe = terminal.home / "safe.txt"
    safe.write_text("3\n12\n")
    terminal.run("new", "cold", "--name", "cold", "--vs", "computer", "--seed", "4", "--safe-cells", str(safe))
    terminal.run("move", "abc")
    shoot("Right")
    return pictures


def screens(terminal: Terminal) -> list[Image.Image]:
    terminal.open("attach", "lunch")
    terminal.press("Escape", "2")
    pictures = [terminal.picture()]

    # The same game, played on by the coach until one move before its win.
    terminal.run("new", "--seed", SEED, "--name", "evening")
    while not terminal.state()["won"]:
        terminal.run("auto", "--moves", "1")
    terminal.run("undo")
    terminal.open()
    terminal.run("auto", "--moves", "1")
    time.sleep(0.5)
    pictures.append(terminal.picture())

    terminal.run("move", "--game", "lunch", "ldru" * 500)
    # The ending then names the turning move at once, from the cached review.
    terminal.run("review", "lunch")
    terminal.open("attach", "lunch")
    pictures.append(terminal.picture())
    terminal.open("explore", "--board", CROSSROADS)
    return [*pictures, terminal.picture()]


def themes(terminal: Terminal) -> list[Image.Image]:
    terminal.run("new", "--name", "themes", "--goal", "65536", "--board", "2 4 8 16/256 128 64 32/512 1024 2048 4096/. . 16384 8192")
    terminal.open()
    pictures = []
    for _ in range(4):
        pictures.append(terminal.picture())
        terminal.press("t", pause=1.8)
    return pictures


def review(terminal: Terminal) -> list[Image.Image]:
    terminal.open("learn", "never-up")
    lesson = terminal.picture()
    terminal.run("new", "--seed", "5", "--name", "morning")
    terminal.run("auto", "--moves", "250")
    terminal.run("auto", "--bot", str(CORNER_BOT))
    # The screen then has the review at once, from the cache.
    terminal.run("review")
    terminal.open("attach", "morning")
    terminal.press("v", pause=1)
    return [terminal.picture(), lesson]


def race(terminal: Terminal) -> list[Image.Image]:
    """Both play the coach's moves, and the rival takes longer over each."""
    terminal.run("new", "--seed", "7", "--name", "ann", "--player", "Ann")
    terminal.run("auto", "--moves", "300", "--delay", "40")
    friend, letters = terminal.home / "ann.txt", played_moves(terminal)
    friend.write_text(terminal.run("export"))
    # Otherwise the rival's tiles would be caught in the middle of a slide.
    (terminal.home / ".config/2048/config.toml").write_text('player = "you"\nanimation = "off"\n')
    terminal.open("race", str(friend))
    for move in letters[:280]:
        terminal.run("move", move)
        time.sleep(0.025)
    time.sleep(0.3)
    return [terminal.picture()]


def bots(terminal: Terminal) -> list[Image.Image]:
    shutil.copy(CORNER_BOT, terminal.home)
    pictures = []
    for other in ["", " --bot random"]:
        terminal.show_command(f"2048 simulate --bot ./corner.py{other} --games 200")
        pictures.append(terminal.picture())
    return pictures


def main() -> None:
    binary, folder = map(Path, sys.argv[1:])
    with Terminal(binary) as terminal:
        furnish(terminal)
        animation(terminal, folder / "play.gif")
        for make in [games, screens, review, race, bots, themes]:
            pictures = make(terminal)
            image = sheet(pictures, min(len(pictures), 2)).quantize(dither=Image.Dither.NONE)
            image.save(folder / f"{make.__name__}.png", optimize=True)


if __name__ == "__main__":
    main()
