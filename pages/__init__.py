"""The app. Each address has one folder, and shell/, lessons/, live/ and workspace/ serve them all."""
