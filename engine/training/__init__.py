"""The one training loop, and the way from a command to it."""
