"""Following a hand at a real table, by asking one player what they see at each step."""
