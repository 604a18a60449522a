"""Pictures to vectors with transformers on PyTorch, on one thread.

encode_pictures.py cut FOLDER COUNT writes JPEG cuts of scikit-learn's two sample photos.
encode_pictures.py MODEL FOLDER prints the vectors, and the processor seconds at each batch size.
"""

import random
import sys
import time
from pathlib import Path

import torch
from PIL import Image, ImageOps
from sklearn.datasets import load_sample_images
from transformers import AutoModel, BitImageProcessor

BATCH_SIZES = (1, 8)


def cut(folder: Path, count: int) -> None:
    photos = [Image.fromarray(pixels) for pixels in load_sample_images().images]
    draw = random.Random(1)
    for number in range(count):
        left, top = draw.randrange(140), draw.randrange(52)
        photo = photos[number % 2].crop((left, top, left + 500, top + 375))
        photo.save(folder / f"{number:03}.jpg", quality=90)


def encode(model_folder: str, files: list[Path]) -> None:
    torch.set_num_threads(1)
    processor = BitImageProcessor.from_pretrained(model_folder)
    model = AutoModel.from_pretrained(model_folder).eval()

    def vectors(some: list[Path]) -> list[list[float]]:
        pictures = [ImageOps.exif_transpose(Image.open(file)) for file in some]
        with torch.inference_mode():
            return list(model(**processor(pictures, return_tensors="pt")).pooler_output.tolist())

    vectors(files[:2])
    for size in BATCH_SIZES:
        start = time.process_time()
        found = [row for at in range(0, len(files), size) for row in vectors(files[at : at + size])]
        print("seconds", size, time.process_time() - start)
    for row in found:
        print("vector", *row)


if __name__ == "__main__":
    if sys.argv[1] == "cut":
        cut(Path(sys.argv[2]), int(sys.argv[3]))
    else:
        encode(sys.argv[1], sorted(Path(sys.argv[2]).iterdir()))
