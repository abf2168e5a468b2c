"""Pictures of deals and answers."""

from teendo.rendering.pictures import to_svg

__all__ = ["to_svg"]
