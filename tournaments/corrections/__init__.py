"""An official's undo and corrections."""
