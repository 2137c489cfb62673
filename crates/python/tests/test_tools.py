"""The pytest plugin, the command, the examples and the manual."""

import json
import re
import runpy
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

import redwire

COMMAND = Path(sysconfig.get_path("scripts"), "redwire")


@pytest.fixture
def project(pytester, examples):
    for name in "adder.toml", "adder.schem":
        shutil.copy(examples / name, pytester.path)
    return pytester


def test_testbenches_are_collected_and_other_toml_files_are_not(project):
    project.makefile(".toml", Cargo='[package]\nbuild = "build.rs"\n[[test]]\nname = "a"')
    text = (project.path / "adder.toml").read_text()
    saved_on_windows = text[text.index("build") :].replace("\n", "\r\n").encode("utf-8-sig")
    (project.path / "windows.toml").write_bytes(saved_on_windows)
    project.runpytest().assert_outcomes(passed=4)
    project.runpytest("adder.toml::adds").assert_outcomes(passed=1)


def test_a_slip_in_a_testbench_is_reported(project):
    project.makefile(".toml", slip='build = "adder.schem\n[[test]]')
    project.makefile(
        ".toml", lost='build = "gone.schem"\n[[test]]\nname = "a"\nscript = "wait 2gt"'
    )
    result = project.runpytest("--continue-on-collection-errors")
    result.assert_outcomes(passed=2, errors=2)
    result.stdout.fnmatch_lines_random(["*slip.toml:1*", "*cannot read*gone.schem*"])


def test_failures_write_their_pages(project):
    path = project.path / "adder.toml"
    path.write_text(path.read_text().replace("a + b + cin", "a + b"))
    project.makepyfile(
        """
        import redwire

        def test_sum():
            bench = redwire.Bench("adder.toml")
            bench["a"] = 3
            bench.settle()
            assert bench["sum"] == 4
        """
    )
    result = project.runpytest("--redwire-pages=pages")
    result.assert_outcomes(passed=1, failed=2)
    result.stdout.fnmatch_lines(["*expect sum*", "*vector:*cin=1*", "*page: *", "*page: *-bench-*"])
    pages = list((project.path / "pages").iterdir())
    assert [page.read_text(encoding="utf-8")[:15].lower() for page in pages] == [
        "<!doctype html>"
    ] * 2


def test_the_command_is_installed_with_its_exit_statuses(project):
    def run(*arguments):
        return subprocess.run([COMMAND, *arguments], capture_output=True, text=True, check=False)

    assert run("--version").stdout == f"redwire {redwire.__version__}\n"
    assert "sum = 14" in run("eval", "adder.toml", "a=9", "b=5").stdout
    assert run("info", "missing.schem").returncode == 2
    path = project.path / "adder.toml"
    path.write_text(path.read_text().replace("a + b + cin", "a + b"))
    failed = run("test", "adder.toml", "--engine", "reference")
    assert failed.returncode == 1
    assert "redwire test adder.toml --engine reference" in failed.stdout


def test_the_wheel_has_copies_of_the_licences(examples):
    """On Windows, git would turn a link into a file that holds only a path."""
    root = examples.parent
    for licence in [*root.glob("LICENSE-*"), root / "crates/blocks/LICENSE-MINECRAFT-DATA"]:
        copy = root / "crates/python" / licence.name
        assert not copy.is_symlink() and copy.read_bytes() == licence.read_bytes()


def test_rpc_answers_each_line_as_it_comes(examples):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([COMMAND, "rpc", examples / "adder.toml"], **pipes) as server:

        def call(method, **params):
            request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
            print(json.dumps(request), file=server.stdin, flush=True)
            return json.loads(server.stdout.readline())["result"]

        call("set", port="a", value=9)
        call("click", pos=[8, 1, 0])
        assert call("run", ticks=80) == 80
        assert (call("get", port="sum"), call("level", pos=[14, 1, 12])) == (10, 15)
    assert server.returncode == 0


@pytest.mark.filterwarnings("ignore:settling changed")
@pytest.mark.parametrize(
    ("name", "printed"),
    [("lockstep", "for 200 steps"), ("memory", "3 4 8 9 14 7"), ("lock", "proved for every")],
)
def test_the_examples_run(examples, name, printed, capsys):
    runpy.run_path(str(examples / "python" / f"{name}.py"))
    assert printed in capsys.readouterr().out


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "crates/python/README.md"])
def test_the_manuals_python_runs(examples, page, monkeypatch, tmp_path):
    shutil.copytree(examples, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    text = (examples.parent / page).read_text(encoding="utf-8")
    blocks = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {})
