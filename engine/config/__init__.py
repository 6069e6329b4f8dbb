"""Settings: their schemas, and the way from files and flags to one checked config. Nothing here imports torch."""
