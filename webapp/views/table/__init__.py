"""What every page with a board shows: the board, the hand, the tray and the moves."""
