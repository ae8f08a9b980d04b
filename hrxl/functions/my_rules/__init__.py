"""A GM's own rules: reading them from their sheet, giving them inputs, running them and checking them."""
