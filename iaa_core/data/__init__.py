"""Tables and points: reading, generating, encoding and scaling them."""
