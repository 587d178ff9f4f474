"""The questions that each of Correct's buttons asks."""
