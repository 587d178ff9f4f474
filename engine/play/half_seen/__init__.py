"""Half-seen plays: a line is accepted when some choice of cards makes the whole game legal.

`choices` lists what a play could have been, and `judge` keeps those that the trick allows.
`record` then looks for suits that fit every play at once, and `certain` fills in what they are all
`agreed` on. The rules are never repeated here: each choice is put to the ordinary ones.
"""
