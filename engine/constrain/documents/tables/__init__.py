"""Files that hold one document in each row: JSONL, CSV, TSV, XLSX and Parquet.

`grids` reads cells, `entries` finds the header and names the cells, and `rows` makes a row into a document.
"""
