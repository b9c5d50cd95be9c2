import json

from typer.testing import CliRunner

from bot.cli import app

RECORD = "player 1: [bold]山田\nround 1: H.H. HH.. RRR. HRHRo\n1: B1 H.H., B2 HRHRo, A2 RR.R, B3 HH..\n"


def test_every_file_is_judged_in_order_and_one_bad_one_fails_the_run(tmp_path):
    (tmp_path / "bad.txt").write_text("B1 H.H.\nB2 RR..\n")
    (tmp_path / "good.txt").write_text(RECORD, "utf-16")
    files = [str(tmp_path / name) for name in ("bad.txt", "missing.txt", "good.txt")]
    result = CliRunner().invoke(app, ["score", "--json", *files])
    bad, missing, good = map(json.loads, result.output.splitlines())
    assert result.exit_code == 1 and [line["file"] for line in (bad, missing, good)] == files
    assert bad["error"].startswith("line 2: B2 RR..") and "cannot be read" in missing["error"]
    parts = {"exits": 0, "highway": 3, "railway": 2, "centre": 0, "expansion": 0, "errors": 3, "total": 2}
    assert good["players"] == [{"name": "[bold]山田", **parts}]


def test_standard_input_gives_a_table_and_a_picture(tmp_path):
    result = CliRunner().invoke(app, ["score", "--png", str(tmp_path), "-"], input=RECORD)
    assert result.exit_code == 0 and "[bold]山田" in result.output
    assert (tmp_path / "stdin-1.png").read_bytes().startswith(b"\x89PNG")
