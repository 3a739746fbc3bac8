"""All that a page may ask of the rules. Each question is data, so a PDF can keep it and ask again."""
