"""Cards, the games' rules as data, and errors. Depends on nothing else in the library."""
