"""The subcommands. `cli.main.COMMANDS` says which module holds each."""
