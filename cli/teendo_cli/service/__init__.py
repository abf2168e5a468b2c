"""Every question as data in and its answer as data out, for the commands, the pipe and the board alike.

Each kind of question has a module with three things: a `Question` class that declares its keys (see keys.py), a
function `answer(question, progress, **resources)`, and one that gives the answer's JSON. `resources` are `threads`,
`table_mb` and `stop`: what the front end allows, which a question cannot change.
"""
