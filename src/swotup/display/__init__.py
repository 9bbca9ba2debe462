"""Card text as Rich renderables, for both front ends."""
