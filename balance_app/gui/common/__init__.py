"""What every tab uses: the game's store, background searches, settings and small widgets."""
