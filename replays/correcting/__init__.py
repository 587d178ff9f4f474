"""The Correct page, which the site and the phone app both show."""
