"""A program that turns a workbook, a MATLAB, NumPy or Parquet file into CSV. It imports nothing from outside itself.

`packed` runs it. It reads the file on standard input, and writes one line of JSON about the table and then its rows.
"""
