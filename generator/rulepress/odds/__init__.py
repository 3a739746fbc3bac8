"""Exact odds, by running a rule with every die."""
