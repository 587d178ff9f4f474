"""Reading a CSV, text or XLSX file into plain cells, and showing them to be chosen from."""
