"""Getting better: reviews, replays, practice and progress."""
