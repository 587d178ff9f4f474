"""The screens that the site and the phone app both show, as HTML from plain values."""
