"""What a class can be asked to do: answer a question, add points, or draw a line."""
