"""Pictures as plain shapes. The window and every export draw from these."""
