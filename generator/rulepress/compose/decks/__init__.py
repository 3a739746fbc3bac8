"""Decks: cards from the rows of a table or the entries of Markdown."""
