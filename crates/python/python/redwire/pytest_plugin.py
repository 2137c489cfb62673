# mypy: no-implicit-reexport
"""Runs `.toml` testbenches under pytest, and writes the viewer's page of a failure."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable, Generator, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pytest

from . import Bench, Page, RedwireError, Simulator, _native

# A look at the text and not a parse, so that a testbench with a slip is reported and not skipped.
_NAMES_A_BUILD = re.compile(rb"""^\W*(build|include)["'\s]*=""", re.MULTILINE)
_HAS_TESTS = re.compile(rb"""^\s*(\[\[["'\s]*test["'\s]*\]\]|test\s*=)""", re.MULTILINE)
_HEADING = re.compile(rb"""^\s*\[\[?\s*["'A-Za-z_]""", re.MULTILINE)
_COMMENT = re.compile(rb"#.*")


def pytest_addoption(parser: pytest.Parser) -> None:
    """Add redwire's options."""
    add = parser.getgroup("redwire").addoption
    add("--redwire-pages", metavar="FOLDER", type=Path, help="write the page of each failure here")
    add("--redwire-seed", metavar="N", type=int, help="seed the samples and the game's chances")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.File | None:
    """Collect a file that has tests, and names a build or includes a file before any table."""
    if file_path.suffix.lower() != ".toml":
        return None
    # The zeros are those of UTF-16.
    text = _COMMENT.sub(b"", file_path.read_bytes().replace(b"\0", b""))
    if _NAMES_A_BUILD.search(_HEADING.split(text)[0]) and _HAS_TESTS.search(text):
        return BenchFile.from_parent(parent, path=file_path)
    return None


class BenchFile(pytest.File):
    """A testbench. Its build is loaded once, when the first of its tests runs."""

    bench: Bench

    def collect(self) -> Iterator[pytest.Item]:
        """One item for each test."""
        try:
            names = _native.test_names(self.path)
        except RedwireError as error:
            raise self.CollectError(str(error)) from None
        return (BenchTest.from_parent(self, name=name) for name in names)

    def setup(self) -> None:
        """Load the build."""
        try:
            self.bench = Bench(self.path, seed=self.config.getoption("redwire_seed"))
        except RedwireError as error:
            raise pytest.fail.Exception(str(error), pytrace=False) from None

    def teardown(self) -> None:
        """Free the build."""
        vars(self).pop("bench", None)


class BenchTest(pytest.Item):
    """One test of a testbench."""

    parent: BenchFile

    def runtest(self) -> None:
        """Fail with the report of `redwire test`."""
        bench, seed = self.parent.bench, self.config.getoption("redwire_seed") or 0
        outcome = bench.test(self.name, seed=seed)
        for line in outcome.printed:
            print(line)
        if not outcome:
            shown: dict[str, Any] = {"test": self.name, "vector": outcome.vector, "seed": seed}
            note = _write_page(self, "", lambda: bench.page(self.path.name, **shown))
            pytest.fail(f"{outcome.failure}\n{note}".rstrip(), pytrace=False)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        """A testbench's own message needs no traceback."""
        if isinstance(excinfo.value, RedwireError):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        """Head the report with the file and the test."""
        return self.path, 0, f"{self.path.name}: {self.name}"


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, Any, None]:
    """Write a page for each simulator that a failed function has as a fixture or a variable."""
    report = (yield).get_result()
    if not (report.failed and call.excinfo and isinstance(item, pytest.Function)):
        return
    variables = dict(item.funcargs)
    for entry in call.excinfo.traceback:
        if entry.frame.code.raw is getattr(item.function, "__code__", None):
            variables.update(entry.locals)
    for name, value in variables.items():
        if isinstance(value, Simulator):
            note = _write_page(item, f"-{name}", partial(value.page, item.name))
            report.sections += [("redwire", note)] if note else []


def _write_page(item: pytest.Item, suffix: str, make: Callable[[], Page]) -> str:
    """Say where the page is, or why there is none. That must not hide the test's own failure."""
    folder: Path | None = item.config.getoption("redwire_pages")
    if folder is None:
        return ""
    name = re.sub(r"\W+", "-", f"{item.path.stem}-{item.name[:40]}{suffix}", flags=re.ASCII)
    # Names that differ only in what a file's name cannot hold must not share a page.
    digest = hashlib.sha256(f"{item.nodeid}{suffix}".encode()).hexdigest()[:6]
    path = item.config.invocation_params.dir / folder / f"{name}-{digest}.html"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        make().save(path)
    except (RedwireError, OSError) as error:
        return f"no page: {error}"
    return f"    page: {path}"
