"""A tournament's rounds: drawing, publishing, score sheets, disputes and ending."""
