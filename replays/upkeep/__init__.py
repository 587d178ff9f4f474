"""What only the site does to a log: checking it, deriving it again, and merging its players."""
