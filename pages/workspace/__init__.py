"""What a visitor has made: their tables, drawings, lectures, homework and practice record."""
