"""What the pages share: the menu, the visitor's state, inputs and the live view."""
