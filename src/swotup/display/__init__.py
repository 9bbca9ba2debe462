"""Text, formulas, plots and reports as Rich renderables, for both front ends."""
