"""The Neural page: each module holds one tab's controls and the frame that they give."""
