"""`Guard`, the one object that a host program needs."""
