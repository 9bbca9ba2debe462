"""Units of measurement: how they are written, what they mean, and converting between them."""
