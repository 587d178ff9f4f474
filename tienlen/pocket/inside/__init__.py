"""What runs inside Pyodide. The site imports none of it."""
