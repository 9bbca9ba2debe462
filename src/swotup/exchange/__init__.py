"""Other programs' files to and from cards."""
