"""Files that hold one document in each row: JSONL, CSV, TSV, workbooks and Parquet.

`grids` and `workbooks` read cells, `entries` finds the header and names the cells,
and `rows` makes a row into a document.
"""
