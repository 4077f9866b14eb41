"""What the library shows in Jupyter. Nothing here is imported until something is to be shown."""
