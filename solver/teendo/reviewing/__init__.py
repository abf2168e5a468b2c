"""Reviews of hands that were played: what each choice cost, with all the cards in view and on what its player knew."""
