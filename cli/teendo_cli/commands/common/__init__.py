"""What the commands share: their flags, and reading arguments and files."""
