"""Tabletop rules into print, with exact odds."""
