"""The club's players: adding, finding, renaming and merging them."""
