"""A long document as units, which are laid out apart, kept by their content, and joined into one PDF."""
