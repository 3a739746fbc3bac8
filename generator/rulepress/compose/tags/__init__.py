"""The tags that pages use, as in {{ table("row") }}."""
