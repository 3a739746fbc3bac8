"""The files for a print shop: with bleed, as a book and its cover, and in CMYK."""
