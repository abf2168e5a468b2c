"""One module a command. Each defines a click command named `command`, loaded only when it is run."""
