"""The registry of `constructs/`. A new one is a module there that defines `CONSTRUCT`, and a line below.

Python-Markdown's block parser is replaced, so only its extensions that work on inline text or on the tree can run.
"""

from importlib import import_module

from rulepress.markup.construct import Construct

# At each stage they take their turns in this order.
_MODULES = (
    "tabs",
    "private_comments",
    "snippets",
    "liquid",
    "variables",
    "homebrewery",
    "plugin_tags",
    "boxes",
    "admonitions",
    "foreign_code",
    "statblocks",
    "code",
    "callouts",
    "quotes",
    "breaks",
    "grid_tables",
    "multiline_tables",
    "spanning_tables",
    "tables",
    "line_blocks",
    "markdown_in_html",
    "raw_html",
    "headings",
    "note_tags",
    "plain_titles",
    "rules",
    "lists",
    "lettered_lists",
    "task_lists",
    "definitions",
    "abbreviations",
    "attributes",
    "hidden_html",
    "block_ids",
    "contents",
    "captions",
    "wikilinks",
    "vault_links",
    "secrets",
    "embeds",
    "links",
    "bare_links",
    "pictures",
    "footnotes",
    "maths",
    "line_breaks",
    "literals",
    "highlights",
    "text_styles",
    "emoji",
    "curly_quotes",
    "dashes",
    "converted",
    "typed_contents",
    "brews",
    "navigation",
    "web_pages",
    "read_aloud",
    "strays",
    "simple_tables",
    "paragraphs",
)

CONSTRUCTS: tuple[Construct, ...] = tuple(
    import_module(f"{__package__}.constructs.{name}").CONSTRUCT for name in _MODULES
)
