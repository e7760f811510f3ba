"""Questions that users put to the catalogue."""
