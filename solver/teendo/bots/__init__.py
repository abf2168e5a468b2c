"""The bots, and matches and duplicate play between them."""
