"""`python -m bot` is the `gunbai` command."""

from bot.cli import main

main(prog_name="gunbai")
