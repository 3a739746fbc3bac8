"""A module for each thing that an author can write. `markup/registry.py` lists them."""
