"""`python -m teendo_cli`, for when the teendo script is not on PATH."""

from teendo_cli.main import main

if __name__ == "__main__":
    main(prog_name="teendo")
