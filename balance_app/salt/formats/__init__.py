"""Solutions as JSON, and masses as people type them."""
