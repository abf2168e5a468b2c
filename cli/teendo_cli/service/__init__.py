"""Every question as data in and its answer as data out, for the commands, the pipe, the routes and the site alike."""
