"""Problem files."""

import json
from collections import deque

import pytest

import mazewalk


def eight_ways(text, minds_the_start=True):
    grid = json.loads(text)
    side, queue, seen = len(grid), deque([(0, 0, 1)] * (not (grid[0][0] and minds_the_start))), {(0, 0)}
    while queue:
        row, column, cells = queue.popleft()
        if row == column == side - 1:
            return str(cells)
        for r in range(max(row - 1, 0), min(row + 2, side)):
            for c in range(max(column - 1, 0), min(column + 2, side)):
                if not grid[r][c] and (r, c) not in seen:
                    seen.add((r, c))
                    queue.append((r, c, cells + 1))
    return "-1"


def test_a_problem_is_named_or_a_file(tmp_path):
    assert "Labyrinth" in mazewalk.problems()["cses-1193"]
    (tmp_path / "mine.toml").write_text(mazewalk.problem("cses-1193").replace('"NO"', '"none"'))
    assert mazewalk.judge("1 2\nAB", problem="cses-1193") == ["YES\n1\nR"]
    assert mazewalk.judge("1 3\nA#B", problem=tmp_path / "mine.toml") == ["none"]
    with pytest.raises(ValueError, match="cses-1193"):
        mazewalk.judge("", problem="cses-1139")
    with pytest.raises(ValueError, match="line 2"):
        mazewalk.judge("1 3\nAB", problem="cses-1193")


def test_generated_tests_have_the_outputs_of_a_plain_solution():
    tests = list(mazewalk.generate_tests("leetcode-1091", seed=3))
    assert len(tests) > 20 and all(eight_ways(test.input) + "\n" == test.output for test in tests)


def test_stress_passes_a_right_function_and_shrinks_a_slip():
    assert mazewalk.stress(eight_ways, "leetcode-1091") is None
    finding = mazewalk.stress(lambda text: eight_ways(text, minds_the_start=False), "leetcode-1091")
    assert finding == ("wrong answer", "[[1]]\n", "1", "-1\n")
    assert mazewalk.stress(lambda text: str(1 // 0), "leetcode-1091").fault == "crash"
