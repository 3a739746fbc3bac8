"""Jinja, in a sandbox, with its faults told in plain words."""
