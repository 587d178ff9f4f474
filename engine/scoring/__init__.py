"""What a game comes to: payouts, findings, and the totals of a table."""
