"""A whole club, run at random from outside and compared with a model after every step.

model/            what the manual says should come of it. It imports nothing of the product
steps/            what people do, and whether the site should let them
checks.py         what holds after every step
draw_checks.py    what holds of a new draw
public_checks.py  what a visitor is shown, and what Share says
site.py           the site as its users reach it, and its clock
runs.py           one run, and the shortest steps that repeat its failure
test_club.py      the state machine, and how to run it for longer
"""
