"""The one pool of worker processes, which builds and the preview share."""
