"""Activities: a command in, a frame out. No widgets and no files."""
