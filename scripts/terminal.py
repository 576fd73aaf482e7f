"""Runs the real 2048 in tmux, in a home of its own, and renders what it shows."""

import json
import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

import pyte
from PIL import Image, ImageDraw, ImageFont

CELL_W, CELL_H = 10, 22
REGULAR = ImageFont.truetype("DejaVuSansMono.ttf", 16)
BOLD = ImageFont.truetype("DejaVuSansMono-Bold.ttf", 16)
BASIC = {
    "black": "000000", "red": "cd3131", "green": "0dbc79", "brown": "e5e510",
    "blue": "2472c8", "magenta": "bc3fbc", "cyan": "11a8cd", "white": "cccccc",
    "brightred": "f14c4c", "brightbrown": "f5f543", "brightwhite": "ffffff",
}  # fmt: skip

# Terminals draw blocks and lines themselves, so that they meet. These are in eighths of a cell.
BLOCKS = {"▀": (0, 4), **{letter: (7 - level, 8) for level, letter in enumerate("▁▂▃▄▅▆▇█")}}
HEAVY = {letter: arms for arms, letter in enumerate(" ╹╻┃╸┛┓┫╺┗┏┣━┻┳╋") if arms}
LIGHT = {"│": 3, "╯": 5, "╮": 6, "╰": 9, "╭": 10, "─": 12}


class Terminal:
    """One tmux window, and a shell beside it, on the same games."""

    def __init__(self, binary: Path, **env: str) -> None:
        self.binary = str(binary.resolve())
        self.folder = tempfile.TemporaryDirectory()
        self.home = Path(self.folder.name)
        self.env = {
            "PATH": os.environ["PATH"], "HOME": str(self.home), "XDG_RUNTIME_DIR": str(self.home),
            "LANG": "C.UTF-8", "USER": "you", **env,
        }  # fmt: skip
        self.size = (80, 24)

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *_: object) -> None:
        self.tmux("kill-server")
        self.run("daemon", "stop")
        self.folder.cleanup()

    def tmux(self, *args: str) -> str:
        command = ["tmux", "-u", "-f", "/dev/null", "-S", str(self.home / "tmux"), *args]
        return subprocess.run(command, env=self.env, capture_output=True, text=True, check=False).stdout

    def run(self, *args: str) -> str:
        return subprocess.run([self.binary, *args], env=self.env, capture_output=True, text=True, check=False).stdout

    def state(self) -> Any:
        return json.loads(self.run("show", "--json"))

    def open(self, cols: int, rows: int, *args: str, term: str = "tmux-direct") -> None:
        self.size = (cols, rows)
        self.tmux("start-server", ";", "set", "-g", "exit-empty", "off", ";", "set", "-g", "status", "off")
        self.tmux("kill-session")
        self.tmux("new", "-d", "-x", str(cols), "-y", str(rows), "env", f"TERM={term}", self.binary, *args)
        time.sleep(0.4)

    def press(self, *keys: str, pause: float = 0.25) -> None:
        for key in keys:
            self.tmux("send-keys", key)
            time.sleep(pause)

    def capture(self) -> str:
        return self.tmux("capture-pane", "-e", "-p", "-N")

    def picture(self, capture: str | None = None) -> Image.Image:
        cols, rows = self.size
        screen = pyte.Screen(cols, rows)
        pyte.Stream(screen).feed((capture or self.capture()).removesuffix("\n").replace("\n", "\r\n"))
        image = Image.new("RGB", (cols * CELL_W, rows * CELL_H))
        draw = ImageDraw.Draw(image)
        for row in range(rows):
            # From the right, so that a wide letter is not painted over.
            for col in reversed(range(cols)):
                draw_cell(draw, col * CELL_W, row * CELL_H, screen.buffer[row][col])
        return image


def draw_cell(draw: ImageDraw.ImageDraw, x: int, y: int, cell: pyte.screens.Char) -> None:
    fg = "#" + ("d8d8d8" if cell.fg == "default" else BASIC.get(cell.fg, cell.fg))
    bg = "#" + ("101010" if cell.bg == "default" else BASIC.get(cell.bg, cell.bg))
    if cell.reverse:
        fg, bg = bg, fg
    right, bottom = x + CELL_W - 1, y + CELL_H - 1
    draw.rectangle((x, y, right, bottom), bg)
    if cell.data in BLOCKS:
        start, end = BLOCKS[cell.data]
        draw.rectangle((x, y + CELL_H * start // 8, right, y + CELL_H * end // 8 - 1), fg)
    elif arms := HEAVY.get(cell.data) or LIGHT.get(cell.data):
        half = 1 if cell.data in HEAVY else 0
        x0, y0, x1, y1 = (x + CELL_W // 2 - half, y + CELL_H // 2 - half, x + CELL_W // 2 + half, y + CELL_H // 2 + half)
        for bit, arm in enumerate([(x0, y, x1, y1), (x0, y0, x1, bottom), (x, y0, x1, y1), (x0, y0, right, y1)]):
            if arms >> bit & 1:
                draw.rectangle(arm, fg)
    elif cell.data.strip():
        draw.text((x, y + 1), cell.data, fg, BOLD if cell.bold else REGULAR)


def sheet(pictures: list[Image.Image], across: int, gap: int = 8) -> Image.Image:
    """Pictures of one size, in rows."""
    width, height = (side + gap for side in pictures[0].size)
    image = Image.new("RGB", (across * width - gap, -(-len(pictures) // across) * height - gap), "#808080")
    for index, picture in enumerate(pictures):
        image.paste(picture, (index % across * width, index // across * height))
    return image
