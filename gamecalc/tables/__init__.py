"""Reading users' files as they are really saved: text, delimited text and workbooks."""
