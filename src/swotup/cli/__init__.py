"""The command line: the commands, their output, and study in plain lines."""
