"""The four methods for one fake. docs/methods.md has their proofs."""
