"""The teendo command and its web page. They hold no rules of the games.

main.py runs one of commands/. A command puts its question to service/, and shows the answer.
play/ is the table for matches, and web/ the board.
"""
