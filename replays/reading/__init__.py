"""Looking at a log: results, history, the viewer's positions and verification."""
