from . import main

main(prog_name="quarto-game")
