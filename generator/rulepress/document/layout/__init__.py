"""Layout chosen from the shape of the content. Each step changes the tree, and styles/book.css does the rest."""
