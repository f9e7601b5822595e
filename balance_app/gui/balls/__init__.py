"""The Balls tab."""
