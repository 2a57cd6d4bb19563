"""R data files, value by value against live R."""

from pathlib import Path

import pytest

from tests.io.comparing import assert_same_file, described_by_r, package_files
from tests.oracle import needs_r, run_r
from tests.recorded import DATA

pytestmark = needs_r

FIXTURES = [path for path in sorted(DATA.glob("r-files/*.rd?")) if "broken" not in path.name]


@pytest.fixture(scope="module")
def fixtures_in_r():
    return dict(zip(FIXTURES, described_by_r(FIXTURES), strict=True))


@pytest.mark.parametrize("path", FIXTURES, ids=lambda path: path.name)
def test_awkward_file(path, fixtures_in_r):
    assert_same_file(path, fixtures_in_r[path])


def test_corners_in_every_spelling_of_the_format(tmp_path):
    run_r(Path(__file__).with_name("corners.R").read_text(encoding="utf-8"), tmp_path)
    corners, many = described_by_r([tmp_path / "xdr.rda", tmp_path / "many.rda"])
    for name in ("xdr", "version2", "hexadecimal", "native"):
        assert_same_file(tmp_path / f"{name}.rda", corners)
    assert_same_file(tmp_path / "many.rda", many)


def test_data_sets_of_installed_packages(tmp_path):
    paths = package_files(["datasets", "MASS"], tmp_path)
    assert len(paths) > 150
    for path, expected in zip(paths, described_by_r(paths), strict=True):
        assert_same_file(path, expected)
