"""Pictures of deals and answers."""

__all__: list[str] = []
