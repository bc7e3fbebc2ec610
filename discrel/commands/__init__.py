"""The subcommands of `discrel`: their options, and what they print."""
