"""A program that turns a workbook, a MATLAB, NumPy or Parquet file into text. It imports nothing from outside itself.

`binary_formats` runs it. It reads the file on standard input. It writes a line for each row, with a null character
between the cells and a carriage return for a line break in a cell, and then JSON about the table.
"""
