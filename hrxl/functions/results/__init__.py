"""Rolling on tables, and saying their results with all that those call for."""
