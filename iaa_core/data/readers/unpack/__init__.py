"""A program that turns a workbook, a MATLAB, NumPy or Parquet file into CSV. It imports nothing from outside itself.

`binary_formats` runs it. It reads the file on standard input, and writes a line of JSON about the table, then its rows.
"""
