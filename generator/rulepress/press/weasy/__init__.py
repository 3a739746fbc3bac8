"""Every use of WeasyPrint, whose internals are private and pinned. Check each file here when its version changes."""
