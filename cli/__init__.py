"""The operator's commands and settings."""
