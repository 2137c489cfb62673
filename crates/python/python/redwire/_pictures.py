"""Pictures and pages, which a notebook shows inline."""

import html
from dataclasses import dataclass, field
from pathlib import Path

from ._values import FilePath


@dataclass(frozen=True)
class Picture:
    """A PNG file, still or animated."""

    png: bytes = field(repr=False)

    def save(self, path: FilePath) -> None:
        """Write it to a file."""
        Path(path).write_bytes(self.png)

    def _repr_png_(self) -> bytes:
        return self.png


@dataclass(frozen=True)
class Page:
    """The viewer of a run: one HTML file that needs nothing else."""

    html: str = field(repr=False)

    def save(self, path: FilePath) -> None:
        """Write it to a file."""
        Path(path).write_text(self.html, encoding="utf-8")

    def _repr_html_(self) -> str:
        # The frame keeps its styles and keys apart from the notebook's.
        frame = '<iframe title="redwire" style="width: 100%; height: 640px; border: 0"'
        return f'<div>{frame} srcdoc="{html.escape(self.html)}"></iframe></div>'
