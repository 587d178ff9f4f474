"""What each move is worth, judged from one player's hand and what the table has seen.

A `Sight` holds that and no more. `positions` makes its half-seen cards exact, `features` describes
the position after a move, and the `network` values it. `estimates` joins them, and asks `endings`
wherever a search is sure.
"""
