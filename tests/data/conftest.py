import pytest

from tests.data.styles import write_workbook
from xlregress.data.request import Request
from xlregress.data.source import read_source


@pytest.fixture
def read(tmp_path):
    """Reads text, bytes, or a workbook given as the rows of each sheet."""

    def read(content, **choices):
        path = tmp_path / "data"
        if isinstance(content, dict):
            write_workbook(path, content)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_source(Request(path, **choices)).data

    return read
