"""The self-taught player: its weights, and a view in the form that it plays from. docs/policy.md describes it."""
