"""The Playground: any algorithm on points that the visitor draws or uploads."""
