"""The teendo command and its web page. They use only the library's public names, and hold no rules."""
