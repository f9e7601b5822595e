"""Replaying every case through a plan. It imports only the model, so it shares no code with the solvers."""
