"""The tree of weighings, whose rows are searched for only as they are wanted."""
