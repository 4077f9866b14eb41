"""What a visitor has made: their tables and their drawings."""
