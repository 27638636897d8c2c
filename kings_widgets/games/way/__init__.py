"""King's Way."""
