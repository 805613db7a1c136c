"""The operator's commands and settings."""

__version__ = "1.3.0"
