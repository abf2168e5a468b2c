"""Each kind of answer, in tables and words for people and as JSON for programs."""
