"""Choices that a command lays over a project's own."""

from __future__ import annotations

from typing import NamedTuple


class Options(NamedTuple):
    settings: tuple[tuple[str, str], ...] = ()
    allow_code: bool = True
    kind: str | None = None
    paper: str | None = None
    theme: str | None = None
    bleed: bool = False
    calibration: bool = False
    # These override the key of the same name in every document that has it.
    orientation: str | None = None
    size: str | None = None
    flip: str | None = None
    back_offset: tuple[float, float] | None = None
    creep: float | None = None
