"""A mock exam as HTML that is fit to print."""
