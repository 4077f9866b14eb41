"""What k-nearest neighbours looks at, drawn."""
