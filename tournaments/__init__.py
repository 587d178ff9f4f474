"""The club: players, sessions, tournaments, money and ratings, in a folder for each feature."""
