"""Formulas with variables, as people write them: reading, drawing and comparing them."""
