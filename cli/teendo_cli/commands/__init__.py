"""The commands, each beside the report that it prints."""
