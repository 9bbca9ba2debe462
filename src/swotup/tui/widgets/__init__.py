"""The parts that screens are built from. None of them knows a screen."""
