"""HTML to and from card text."""
