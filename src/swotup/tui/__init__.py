"""The full-screen interface, built on Textual."""

import os
import sys

# Under kitty's keyboard protocol an input method sends a whole word as one escape sequence, and
# Textual drops long ones. On Windows it asks for no such sequences, and always for the protocol.
if sys.platform != "win32":
    os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
