"""The full-window screens: each turns keys into service calls, and results into text."""
