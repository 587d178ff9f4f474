"""Reading a list of names from pasted text or a file."""
