"""The methods that find plans. `solving.solve` is the way in, and `engines` picks the method."""
