"""Plans as JSON, and puzzles as TOML."""
