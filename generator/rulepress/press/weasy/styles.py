"""Parses each linked style sheet once in a process. WeasyPrint would parse it again for every layout."""

from __future__ import annotations

from typing import Any

from rulepress.press.weasy.native import import_weasyprint

weasyprint = import_weasyprint()

MOST_KEPT = 12
# What a sheet may add to, besides the page rules. One that does is parsed every time.
_SHARED = ("counter_style", "color_profiles")
_kept: dict[tuple[str, Any], Any] = {}


def parsed(**arguments: Any) -> Any:
    """Stands in for WeasyPrint's CSS. An address names a sheet's content, so what is kept can't go stale."""
    if "url" not in arguments or "matcher" in arguments:
        return weasyprint.CSS(**arguments)
    key = arguments["url"], arguments["font_config"]
    if not (sheet := _kept.get(key)):
        if len(_kept) >= MOST_KEPT:
            forget()
        before = [dict(arguments[name]) for name in _SHARED]
        sheet = weasyprint.CSS(**arguments | {"page_rules": []})
        if not sheet.layers and before == [arguments[name] for name in _SHARED]:
            _kept[key] = sheet
    arguments["page_rules"] += sheet.page_rules
    return sheet


def forget() -> None:
    _kept.clear()
