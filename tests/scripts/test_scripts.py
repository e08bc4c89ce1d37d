"""Runs the tests of the scripts that need no browser, under Node."""

import subprocess
from pathlib import Path

import pytest

from needs import program


@pytest.mark.parametrize("file", sorted(Path(__file__).parent.glob("*.test.mjs")), ids=lambda path: path.name)
def test_under_node(file):
    run = subprocess.run([program("node"), "--experimental-vm-modules", file], capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
