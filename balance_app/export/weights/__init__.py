"""Weights and bags as tables, pictures and worksheets."""
