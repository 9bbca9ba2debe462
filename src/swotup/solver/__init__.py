"""Numeric exercises: the built-in calculations, formula cards, and the evaluator they use."""
