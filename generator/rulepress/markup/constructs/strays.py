"""Other programs' markup that no construct has read. It prints as typed, but never without a warning."""

import re

from lxml.html import HtmlElement

from rulepress.markup.construct import Construct
from rulepress.markup.reading import Reading
from rulepress.markup.tree import line_of

# Each dialect's pattern, and a sign without which it isn't worth trying.
_DIALECTS = {
    "mdBook's {{#commands}}": ("{{#", r"\{\{#\w++ "),
    "a template's {{ variables }}": (
        "{{",
        r"\{\{(?:[!?>/^][\w.]|-? *+(?:site|page)\.|(?:title|date|time)[:}]| ++[$.]?[A-Za-z_][\w.-]*+ *+[|}])",
    ),
    "a site's own {commands}": ("{", r"\{\{(?!title|date|time)[a-z]{3,}+:\S|\{[a-z]{3,}+\|[^{}|]++\}"),
    "MkDocs's snippets": ("8<", r"[-–]8<[-–]"),
    "Meta Bind's fields": ("[", r"\b(?:INPUT|VIEW|BUTTON)\["),
    "Foundry's @links": ("@", r"@(?:UUID|Compendium|Actor|Item|JournalEntry|RollTable|Check|Damage|Embed)\["),
    "5etools' {@tags}": ("{@", r"\{@\w++ "),
    "Homebrewery's $[variables]": ("$[", r"\$\[[A-Za-z][^\[\]\n]*+\]"),
    "CriticMarkup's edits": ("{", r"\{\+\+.|\{>>."),
    "TeX's commands": ("\\", r"(?m:^)\\(?:[a-z]{3,}+[{\[]|[a-z]{4,}+(?m:$))"),
    "MDX's components": ("", r"(?m:^)import .{1,200} from [\"'“‘]|<[A-Z]\w++(?: \w++=| ?/>)"),
    "MyST's or Docusaurus's directives": ("::", r"(?m:^):{2,}+ ?[{A-Za-z]"),
}
# Front matter with more than this is a page's text, which a site's own template lays out.
MOST_WORDS_OF_DETAILS = 60
_OUTSIDE_CODE = ".//text()[not(ancestor::code or ancestor::pre)]"


def _warn(root: HtmlElement, reading: Reading) -> None:
    # A project's tags have run by now, and what they left was meant.
    if reading.surroundings.is_project or reading.is_table_file:
        return
    whole = "\n".join(root.itertext())
    if len(root) == 0 and len(str(reading.front_matter).split()) > MOST_WORDS_OF_DETAILS:
        remedy = "Move what should print to below the second line of dashes."
        reading.warn("All of this file's words are in its front matter, so they don't print.", remedy, 1)
    for dialect, (sign, pattern) in _DIALECTS.items():
        if sign in whole and re.search(pattern, whole):
            for text in [each for each in root.xpath(_OUTSIDE_CODE) if re.search(pattern, each)][:1]:
                remedy = "Type what it stands for in its place, or put it between backticks if it is meant."
                reading.unsupported(dialect, "the markup prints as typed", remedy, line_of(text.getparent()))


CONSTRUCT = Construct(finish=_warn)
