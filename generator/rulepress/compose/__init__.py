"""Markdown, Jinja and figures, into HTML."""
