"""Times OpenCV's floodFill on a maze in the `. X S D` form, for the benchmark of huge grids.

Prints whether S reaches D, the seconds from file to answer, and the seconds of the fill alone: the least of three.
"""

import sys
import time
from pathlib import Path

import cv2
import numpy as np

FILLED = 2


def main(path: Path) -> None:
    cv2.setNumThreads(1)
    text = path.read_bytes()
    line = text.index(b"\n") + 1
    start_row, start_column = divmod(text.index(b"S"), line)
    goal = divmod(text.index(b"D"), line)
    whole, fill, reached = [], [], False
    for _ in range(3):
        began = time.perf_counter()
        cells = np.fromfile(path, np.uint8).reshape(-1, line)[:, :-1]
        image = np.not_equal(cells, ord("X")).view(np.uint8)
        loaded = time.perf_counter()
        cv2.floodFill(image, None, (start_column, start_row), (FILLED,), flags=4)
        reached = bool(image[goal] == FILLED)
        ended = time.perf_counter()
        whole.append(ended - began)
        fill.append(ended - loaded)
    print(int(reached), min(whole), min(fill))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
