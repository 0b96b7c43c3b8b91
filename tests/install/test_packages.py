import tarfile
import zipfile

import pytest

pytestmark = pytest.mark.install


@pytest.fixture
def needed(source):
    files = [
        file
        for room in ("adapters", "engine", "events", "projections")
        for file in (source / room).rglob("*")
    ]
    kinds = (".py", ".typed", ".lua", ".yaml", ".json", ".NOTICE")
    shipped = [file for file in files if file.suffix in kinds or "static" in file.parts]
    names = {file.relative_to(source).as_posix() for file in shipped if file.is_file()}
    assert {"adapters/stores/redis/append.lua", "adapters/web/static/index.html"} <= names
    return names


def test_the_wheel_holds_every_file_that_is_needed_and_no_other(built, needed):
    [wheel] = built.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert held == {f"tussle/{name}" for name in needed}


def test_the_sdist_holds_every_file_that_is_needed_and_no_tests(built, needed):
    [sdist] = built.glob("*.tar.gz")
    with tarfile.open(sdist) as archive:
        held = {name.partition("/")[2] for name in archive.getnames()}
    assert needed - held == set()
    assert [name for name in held if name.startswith("tests")] == []
