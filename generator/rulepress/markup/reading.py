"""The state of reading one file, which every construct is given."""

from dataclasses import dataclass, field

from rulepress.markup.surroundings import ALONE, Surroundings
from rulepress.reporting.problems import Report


@dataclass
class Reading:
    """The file that is being read, and where its faults go."""

    file: str
    report: Report
    is_table_file: bool = False
    surroundings: Surroundings = ALONE
    # Whether it was written for Homebrewery or GM Binder.
    is_brew: bool = False
    is_pandoc: bool = False
    # In letters, if its author jots lines one below another: any line that is well short of this was ended on purpose.
    wrapped_width: float = 0
    # Where a contents stood that another program had written out.
    typed_contents_line: int | None = None
    front_matter: dict[str, object] = field(default_factory=dict)
    # The file's own style sheets, which don't print but do say what is hidden.
    css: str = ""
    _dialects: set[str] = field(default_factory=set)

    def error(self, cause: str, remedy: str, line: int | None) -> None:
        """Report a fault that stops a build."""
        self.report.error(cause, remedy, self.file, line)

    def warn(self, cause: str, remedy: str, line: int | None) -> None:
        """Report something that may not print as its author meant."""
        self.report.warn(cause, remedy, self.file, line)

    def slip(self, cause: str, remedy: str, line: int | None) -> None:
        """Report a mistake that loses no text. A book prints through it; a table file, which gives odds, doesn't."""
        tell = self.report.error if self.is_table_file else self.report.warn_strictly
        tell(cause, remedy, self.file, line)

    def unsupported(self, dialect: str, outcome: str, remedy: str, line: int | None) -> None:
        """Warn of another program's markup, at its first use in the file alone."""
        if dialect not in self._dialects:
            self._dialects.add(dialect)
            self.warn(f"This file uses {dialect}, which rulepress doesn't support, so {outcome}.", remedy, line)
