"""The tree widget of the Plan and My tree panes."""
