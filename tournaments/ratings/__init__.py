"""Ratings, and the job that keeps them up to date."""
