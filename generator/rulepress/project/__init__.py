"""Reads users' files into a project, and says what is wrong with them by file and line."""
