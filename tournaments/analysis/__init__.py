"""Reviews of endings, and the fair-play report."""
