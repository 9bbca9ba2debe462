"""Plots of curves, and the charts of the statistics, drawn in characters."""
