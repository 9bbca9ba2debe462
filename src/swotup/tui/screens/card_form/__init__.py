"""The form for adding and editing cards."""
