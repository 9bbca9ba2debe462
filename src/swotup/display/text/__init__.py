"""Card text as Rich renderables. Other packages start at `render`."""
