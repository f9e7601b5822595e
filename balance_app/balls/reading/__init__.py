"""Reading a plan as people write it. Text that is not wholly understood is refused, never guessed at.

`typed_plan` takes a text through these steps:

1. `lines` sets titles and notes apart, and `layout` reads margins and tables.
2. `words` finds the phrases of the `vocabulary` in each line, and joins balls into lists.
3. `sentences` parses the words by the grammar, and makes `clauses` of them.
4. `statements` takes out rules and claims, and `labels` numbers the balls.
5. `sections` cuts the plan at its conditions, and `attaching` finds the weighing that each is about.
6. `unfolding` follows the sections to every position, where `positions` says what their clauses mean.

`places` makes the errors that point into the text. `results` reads single results, such as `1 2 > 3 4`.
`certain_part` finds what can be kept of a text that was refused, and `names` reads the user's own names.
"""
