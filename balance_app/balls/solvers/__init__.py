"""The methods that find plans. `solving.solve` is the way in, and `engines` picks the method.

`one_fake/` needs no search. `search/` is the one search for everything else, and `several/` (alike fakes) and
`general/` (any puzzle) give it the positions and weighings of their puzzles.
"""
