"""Taking work out of the app and back in: links, scene files and scripts. docs/sharing.md gives the formats."""
