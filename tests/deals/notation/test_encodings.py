import io

import pytest

from teendo import InputError, read_lines

LINES = ["Zoë: A♠", "", "last"]


class Trickle(io.BytesIO):
    """A pipe that gives one byte at a time."""

    def seekable(self):
        return False

    def read1(self, size):
        return self.read(1)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_encodings_and_line_endings(encoding, ending):
    assert list(read_lines(io.BytesIO(ending.join(LINES).encode(encoding)))) == LINES


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_pipe_is_utf_8(ending):
    assert list(read_lines(Trickle(ending.join(LINES).encode("utf-8-sig")))) == LINES
    with pytest.raises(InputError, match="give the file's name"):
        list(read_lines(Trickle(ending.join(LINES).encode("utf-16-be"))))


def test_a_short_utf_8_file_is_not_taken_for_windows_1252():
    assert list(read_lines(io.BytesIO("up: B: −1, A = +1".encode()))) == ["up: B: −1, A = +1"]


def test_windows_1252():
    assert list(read_lines(io.BytesIO("Zoë — AS\r\n".encode("cp1252")))) == ["Zoë — AS"]


def test_a_line_is_given_before_the_next_is_read():
    stream = Trickle(b"first\r\nsecond\n")
    assert next(read_lines(stream)) == "first"
    assert stream.tell() == len("first\r")


def test_a_long_line_is_refused_before_its_end():
    stream = io.BytesIO(b"ok\n" + b"x" * 1_000_000)
    stream.seekable = lambda: False
    with pytest.raises(InputError, match="line 2 is too long"):
        list(read_lines(stream))
    assert stream.tell() < 400_000


def test_a_long_line_can_be_skipped():
    stream = io.BytesIO(b"x" * 500_000 + b"\nnext")
    assert list(read_lines(stream, on_long_line=lambda error: "long")) == ["long", "next"]


def test_a_workbook_is_named():
    with pytest.raises(InputError, match="xlsx"):
        list(read_lines(io.BytesIO(b"PK\x03\x04...")))
