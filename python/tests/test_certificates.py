"""Certificates."""

import shutil

import pytest

import mazewalk

YARD = mazewalk.Maze("S..X\n.X..\n...D")


def test_a_no_leaves_its_files_and_other_moves_are_refused(tmp_path):
    assert YARD.exact(7, seed=1, certificate=tmp_path / "yes").steps == 7
    with pytest.raises(ValueError, match="move-set"):
        YARD.shortest(move_set="king", certificate=tmp_path / "king")
    with pytest.raises(mazewalk.NoRoute):
        YARD.exact(6, certificate=str(tmp_path / "no"))
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["claim.opb", "no", "proof.pbp"]


@pytest.mark.skipif(not shutil.which("veripb"), reason="needs VeriPB")
def test_a_certificate_holds_for_its_own_maze_alone(tmp_path):
    assert YARD.longest(certificate=tmp_path).steps == 7
    assert YARD.verify(tmp_path) == {"at_least": 8}
    with pytest.raises(ValueError, match="line"):
        mazewalk.Maze("S...\n.X..\n...D").verify(tmp_path)
