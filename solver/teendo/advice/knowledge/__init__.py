"""What a player at a real table knows, typed in and made into a view."""
