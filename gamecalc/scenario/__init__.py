"""A page's state, and its encodings: links, files and browser storage. All must always open."""
