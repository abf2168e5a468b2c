"""What-ifs: how the tricks fall over all the deals that fit what is known."""
