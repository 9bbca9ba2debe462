"""Cards as questions, and answers as verdicts."""
