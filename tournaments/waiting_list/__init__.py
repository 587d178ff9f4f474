"""A tournament's cap, and the waiting list that moves up at the end of every change."""
