"""The calculations, a file a subject."""
