"""Fails on a line wider than 100 columns: `python -m scripts.columns FOLDER...`.

djLint has no such rule, and Biome lets a comment or a string run on.
"""

import sys
from pathlib import Path

WIDEST = 100


def too_wide(folder: Path) -> list[str]:
    return [
        f"{path}:{number}: {len(line)} columns"
        for path in sorted(folder.rglob("*.*"))
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
        if len(line) > WIDEST
    ]


if __name__ == "__main__":
    sys.exit("\n".join(line for name in sys.argv[1:] for line in too_wide(Path(name))) or 0)
