"""Writes the binary test files beside it, with NumPy, SciPy, h5py and openpyxl."""

import datetime
import pathlib

import h5py
import numpy as np
import openpyxl
import scipy.io
import scipy.sparse

HERE = pathlib.Path(__file__).parent
FEATURES = np.array([[0.5, 1.0], [1.5, 0.0], [2.5, 3.0], [3.5, 2.0], [-4.5, 7.0]])
TAGS = np.array([[1, 1, 0], [0, 1, 0], [1, 1, 1], [0, 1, 1], [0, 0, 0]])
NAMES = ["oak", "café", "stone"]

np.save(HERE / "half.npy", FEATURES.astype("<f2"))
np.save(HERE / "big-endian.npy", FEATURES.astype(">f4"))
np.save(HERE / "by-columns.npy", np.asfortranarray(FEATURES))

scipy.io.savemat(
    HERE / "named.mat",
    {
        "notes": {"by": "a script"},
        "data": FEATURES.T.astype("float32"),
        "target": scipy.sparse.csc_matrix(TAGS.astype(bool)),
        "label_names": np.array(NAMES, dtype=object),
    },
    do_compression=True,
)

with h5py.File(HERE / "named-v73.mat", "w", userblock_size=512) as file:
    data = file.create_dataset("data", data=FEATURES.T, chunks=(1, 2), compression="gzip")
    data.attrs["MATLAB_class"] = np.bytes_("double")
    sparse = scipy.sparse.csc_matrix(TAGS.T)
    target = file.create_group("target")
    target.attrs["MATLAB_class"] = np.bytes_("logical")
    target.attrs["MATLAB_sparse"] = np.uint64(sparse.shape[0])
    target["data"] = sparse.data.astype("u1")
    target["ir"] = sparse.indices.astype("u8")
    target["jc"] = sparse.indptr.astype("u8")
    cells = file.create_dataset("label_names", (1, 3), dtype=h5py.ref_dtype)
    cells.attrs["MATLAB_class"] = np.bytes_("cell")
    for k, name in enumerate(NAMES):
        text = file.create_dataset(f"#refs#/{k}", data=[[ord(c)] for c in name], dtype="u2")
        text.attrs["MATLAB_class"] = np.bytes_("char")
        cells[0, k] = text.ref
with open(HERE / "named-v73.mat", "r+b") as file:
    file.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\x00\x02IM")

book = openpyxl.Workbook()
book.active.title = "About"
book.active.append(["Field notes, typed in"])
sheet = book.create_sheet("Plots")
sheet.append([None, "Plots of the north wood"])
sheet.append([])
sheet.append([None, "id", "seen", "height", "wet", "tags"])
sheet.append([None, "007", datetime.date(2024, 1, 5), 1.234, True, "oak; stone"])
sheet.append([None, "NA", datetime.date(2024, 2, 6), "#N/A", False, None])
sheet.append([None, 12, datetime.datetime(2024, 3, 7, 8, 30), -3, True, "@moss"])
typed = book.create_sheet("Typed")
for row in [["depth", "count", "mass"], ["0,5", "1.200", 1.234], ["2,25", "45", 2.345]]:
    typed.append(row)
book.save(HERE / "plots.xlsx")
