"""What the user asks: flags, arguments, files, and lines of JSON or CSV."""
