"""The tree of weighings, which is worked out a page at a time."""
