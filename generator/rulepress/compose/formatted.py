"""Numbers from spreadsheets, which tags compute with as stored and print as shown."""

from typing import Any

from markupsafe import escape


class Formatted(str):
    """A spreadsheet's number. It computes as its plain value, 0.25, and prints as the sheet shows it, 25%."""

    _shown: str

    @classmethod
    def of(cls, plain: str, shown: str) -> str:
        """Plain text, where the format makes no difference."""
        if plain == shown:
            return plain
        cell = cls(plain)
        cell._shown = shown
        return cell

    def __html__(self) -> str:
        return escape(self._shown)


class SecretCell(Formatted):
    """A cell of a secret column, which is set apart where prose prints it."""

    @classmethod
    def marking(cls, cell: str) -> str:
        secret = cls(cell)
        secret._shown = as_shown(cell)
        return secret


def as_shown(value: Any) -> Any:
    """The text that a formatted number prints as. Any other value is given back."""
    return value._shown if isinstance(value, Formatted) else value
