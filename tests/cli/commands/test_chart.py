import os

import teendo
from command_line import run


def test_ctrl_c_leaves_the_old_chart(tmp_path, monkeypatch):
    def interrupted(_):
        raise KeyboardInterrupt

    teendo.write_dataset(tmp_path / "deals", deals=2)
    (old := tmp_path / "chart.csv").write_text("the old chart")
    monkeypatch.setattr(os, "fsync", interrupted)
    assert run("chart", tmp_path / "deals", "--out", old).exit_code == 130
    assert old.read_text() == "the old chart"
