"""``qmrf paint`` starts, says where it is, and stops cleanly."""

import json
import os
import re
import signal
import subprocess
import sys
from http.client import HTTPConnection
from queue import Queue
from unittest.mock import patch

import pytest

from tests.samples import QMRF, load, qmrf


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_the_demo_is_saved_in_the_current_folder_and_ctrl_c_ends_it(tmp_path):
    with subprocess.Popen(
        [*QMRF, "paint", "--no-browser"],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            host, path = re.search(
                r"fir.png at http://(127.0.0.1:\d+)(\S+)", process.stdout.readline()
            ).groups()
            idle = HTTPConnection(host)  # as a browser keeps one
            idle.connect()
            for action in "draw", "fill", "save", "draw", "fill":
                connection = HTTPConnection(host)
                mark = {"tool": "brush", "points": [[50, 50]], "size": 9}
                connection.request("POST", f"{path}actions/{action}", json.dumps(mark))
                assert connection.getresponse().status == 200
            process.send_signal(signal.SIGINT)
            assert process.wait(15) == 0
            out, err = process.stdout.read(), process.stderr.read()
            idle.close()
        finally:
            process.kill()
    assert err == ""
    assert "fir.filled.png" in out
    assert out.endswith("Stopped. The last changes were not saved.\n")
    assert load(tmp_path / "fir.filled.png").shape == (320, 480, 3)


def test_the_browser_opens_at_the_printed_address(tmp_path):
    opened = Queue()
    with patch("webbrowser.open", opened.put), patch("time.sleep", side_effect=KeyboardInterrupt):
        out = qmrf("paint", "-o", f"{tmp_path}/new/").succeeded()
        assert opened.get(timeout=30) in out.split()
    assert (tmp_path / "new").is_dir()


def test_a_file_that_cannot_be_read_is_refused(tmp_path):
    qmrf("paint", tmp_path / "missing.jpg", "--no-browser").refused("missing.jpg")


def test_other_commands_do_not_load_the_server():
    code = "import sys, quaternion_mrf.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"werkzeug", "webbrowser", "quaternion_mrf.paint"}.intersection(loaded)
