"""Pictures of deals and answers."""
