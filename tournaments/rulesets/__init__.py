"""The presets and the club's own rules: in plain words, with examples, and their editor."""
