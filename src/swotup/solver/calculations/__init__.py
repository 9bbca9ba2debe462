"""The built-in calculations, one file for each subject."""
