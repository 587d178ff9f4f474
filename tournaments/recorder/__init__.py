"""The phone's recorder."""
