"""Plans the days up to an exam, and fits FSRS to the student."""
