"""Pictures of weights and bags."""
