"""Writes the files beside it: 30 rows in row groups of 12 and small pages.

Row 5 has no picture, and row 14 repeats row 12.
"""

import pyarrow as pa
import pyarrow.parquet as pq

files = [None if row == 5 else b"GIF89a\xff picture %d" % row for row in range(30)]
files[14] = files[12]
pairs = [file and {"bytes": file, "path": f"{row}.gif"} for row, file in enumerate(files)]
small = {"row_group_size": 12, "data_page_size": 50, "write_batch_size": 3}
for name, images, settings in [
    ("hugging-face", pairs, {"dictionary_pagesize_limit": 60}),
    ("second-version", pairs, {"data_page_version": "2.0", "compression": "zstd"}),
    ("delta", files, {"use_dictionary": False, "column_encoding": "DELTA_BYTE_ARRAY"}),
    ("plain", files, {"use_dictionary": False, "compression": "none", "write_statistics": False}),
]:
    table = pa.table({"image": images, "label": [str(row % 3) for row in range(30)]})
    pq.write_table(table, f"{name}.parquet", write_page_checksum=True, **small, **settings)
