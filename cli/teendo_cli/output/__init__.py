"""Writing to a terminal or a pipe, the same for every command."""
