"""Images and masks on disk. Each format has one reader and one writer: see docs/files.md."""
