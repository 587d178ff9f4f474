"""What several features use, and none owns."""
