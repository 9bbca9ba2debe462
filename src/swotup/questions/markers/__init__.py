"""The markers, each of which turns one kind of typed answer into a verdict."""
