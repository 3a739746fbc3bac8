"""The live preview: watches a project, and shows its printed pages in a browser as they change."""
