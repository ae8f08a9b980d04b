"""A fight between the party and its foes: as Encounter plays it, and as a forecast does."""
