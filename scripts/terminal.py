"""Runs the real 2048 in xterm under Xvfb, in a home of its own, and photographs it."""

import json
import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

from PIL import Image, ImageGrab


class Terminal:
    """One xterm, and a shell beside it, on the same games."""

    def __init__(self, binary: Path) -> None:
        self.binary = str(binary.resolve())
        self.folder = tempfile.TemporaryDirectory()
        self.home = Path(self.folder.name)
        # Xvfb picks a free display, and prints its number once it is ready.
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x800x24"], stdout=subprocess.PIPE, text=True
        )
        assert self.server.stdout
        self.env = {
            "PATH": os.environ["PATH"], "HOME": str(self.home), "XDG_RUNTIME_DIR": str(self.home),
            "LANG": "C.UTF-8", "USER": "you", "DISPLAY": ":" + self.server.stdout.readline().strip(),
        }  # fmt: skip
        self.xterm: subprocess.Popen[bytes] | None = None
        self.size = (0, 0)

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
        self.run("daemon", "stop")
        self.server.terminate()
        self.server.wait()
        self.folder.cleanup()

    def output(self, *command: str) -> str:
        return subprocess.run(command, env=self.env, capture_output=True, text=True, check=False).stdout

    def run(self, *args: str) -> str:
        return self.output(self.binary, *args)

    def state(self) -> Any:
        return json.loads(self.run("show", "--json"))

    def open(self, *args: str) -> None:
        self.start(self.binary, *args)

    def show_command(self, line: str) -> None:
        """Shows a shell command and its output, and returns once it has ended."""
        done = self.home / "done"
        done.unlink(missing_ok=True)
        script = 'cd; PATH=$2:$PATH; echo "$ $1"; eval "$1"; touch done; read never'
        self.start("sh", "-c", script, "sh", line, str(Path(self.binary).parent))
        while not done.exists():
            time.sleep(0.1)
        time.sleep(0.3)

    def start(self, *program: str) -> None:
        self.close()
        look = ["-fa", "DejaVu Sans Mono", "-fs", "12", "-geometry", "80x24+0+0", "-b", "0", "-bw", "0"]
        colors = ["-bg", "black", "-fg", "white"]
        # xterm clears COLORTERM, so it is set inside.
        command = ["env", "TERM=xterm-256color", "COLORTERM=truecolor", *program]
        self.xterm = subprocess.Popen(["xterm", *look, *colors, "-e", *command], env=self.env)
        window = self.output("xdotool", "search", "--sync", "--onlyvisible", "--pid", str(self.xterm.pid)).split()[-1]
        geometry = dict(line.split("=") for line in self.output("xdotool", "getwindowgeometry", "--shell", window).split())
        self.size = (int(geometry["WIDTH"]), int(geometry["HEIGHT"]))
        self.output("xdotool", "windowfocus", window)
        time.sleep(0.6)

    def close(self) -> None:
        if self.xterm:
            self.xterm.terminate()
            self.xterm.wait()

    def press(self, *keys: str, pause: float = 0.25) -> None:
        for key in keys:
            self.output("xdotool", "key", key)
            time.sleep(pause)

    def picture(self) -> Image.Image:
        return ImageGrab.grab((0, 0, *self.size), xdisplay=self.env["DISPLAY"])


def sheet(pictures: list[Image.Image], across: int, gap: int = 8) -> Image.Image:
    """Pictures of one size, in rows."""
    width, height = (side + gap for side in pictures[0].size)
    image = Image.new("RGB", (across * width - gap, -(-len(pictures) // across) * height - gap), "#808080")
    for index, picture in enumerate(pictures):
        image.paste(picture, (index % across * width, index // across * height))
    return image
