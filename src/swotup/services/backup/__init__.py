"""Making backups, restoring them, and recovering from a crash or a damaged database."""
