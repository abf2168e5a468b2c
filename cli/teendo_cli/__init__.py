"""The teendo command and its web page. They use only the library's public names, and hold no rules.

main.py runs one of commands/. A command reads its question with asking/, has it solved by answering/, and shows
the answer with reports/, which write through output/. playing/ is the table for matches, and web/ the board.
"""
