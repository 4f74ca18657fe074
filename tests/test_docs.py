"""The manual's examples run, and what it points to is there. `test_cli.py` runs its commands."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from ann.lessons import read_lesson
from ann.ui.viewing.address import open_address
from ann.ui.viewing.viewer import Viewer

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]


def blocks(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    assert found
    return found


def everywhere(pattern):
    found = [(page, hit) for page in PAGES for hit in re.findall(pattern, page.read_text("utf-8"))]
    assert len(found) > 10
    return found


@pytest.mark.parametrize(
    "page", ["README.md", *(f"docs/{n}.md" for n in ("data", "laboratory", "practice", "python"))]
)
def test_a_pages_python_runs(page, tmp_path, monkeypatch):
    shutil.copy(ROOT / "tests/files/version_1/plants.csv", tmp_path)
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in blocks(page, "python"):
        if block.startswith(">>>"):
            session = doctest.DocTestParser().get_doctest(block, names, page, None, 0)
            assert doctest.DocTestRunner().run(session, clear_globs=False).failed == 0
            names = session.globs
        else:
            exec(block, names)


def test_the_example_lesson_holds():
    (block,) = blocks("docs/lessons.md", "toml")
    assert read_lesson(block.encode()).parts[0].claims


def test_the_recipe_adds_an_activation(tmp_path):
    (entry,) = blocks("docs/architecture.md", "python")
    package = shutil.copytree(ROOT / "ann", tmp_path / "ann")
    for file, before, added in [
        ("core/activations.py", "ACTIVATIONS = {\n", entry),
        ("text/en/names.toml", "[activation]\n", 'softsign = "softsign"\n'),
    ]:
        source = (package / file).read_text("utf-8")
        (package / file).write_text(source.replace(before, before + added), "utf-8")
    script = """
import ann
from ann.exports.script import numpy_script
run = ann.Run(ann.Experiment(ann.Dataset([3], [0]), weights=[[[1]]], activations="softsign"))
exec(numpy_script(run), exported := {})
step = run.step()
print(step.Y[1].item(), step.S[1].item(), *exported["outputs"]([3]))
print("softsign" in ann.explain(step).text)
"""
    env = os.environ | {"NUMBA_DISABLE_JIT": "1"}  # `test_compiling.py` compiles an edited one
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=env)
    assert printed.split() == [b"0.75", str(0.75 / 16).encode(), b"0.75", b"True"]


def test_every_address_opens():
    for _, query in everywhere(r"[` ]\?(\w+=[^\s`]+)"):
        open_address(viewer := Viewer(), dict(parse_qsl(query)))
        assert viewer.link_problem is None, query


def test_every_file_that_is_named_is_there():
    linked = [page.parent / target for page, target in everywhere(r"\]\((?!http)([^)#]+)")]
    named = [ROOT / name for _, name in everywhere(r"`((?:ann|tests|docs)/[\w./]+)`")]
    assert [path for path in linked + named if not path.exists()] == []
