"""Study sessions: their queues, their attempts and the counts of what is due."""
