"""What the engine has to say, as phrases that any language can word."""
