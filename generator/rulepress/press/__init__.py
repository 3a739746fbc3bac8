"""HTML into PDF: layout, fit, imposition and preflight. WeasyPrint lives only here."""
