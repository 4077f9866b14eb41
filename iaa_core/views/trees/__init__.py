"""Trees and forests as diagrams, regions and worked arithmetic."""
