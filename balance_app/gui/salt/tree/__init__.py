"""The tree of weighings, which is worked out a batch at a time."""
