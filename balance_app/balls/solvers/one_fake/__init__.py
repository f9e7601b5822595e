"""One fake on an honest balance, where formulas and constructions replace search.

See docs/internals/one-fake.md.
"""
