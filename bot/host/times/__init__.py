"""Times as people type them: lengths, quiet hours and zones."""
