"""The tree of one document: its parts, headings, links and printed tables, each with its place in the source."""
