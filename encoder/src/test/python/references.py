"""Makes the folders that RealModelsTest reads, and prints the values that it expects.

python references.py FOLDER > ../resources/references.json,
with transformers 5, sentence-transformers and Pillow.
"""

import json
import sys
from pathlib import Path

import sentence_transformers
import torch
from huggingface_hub import snapshot_download
from PIL import Image
from sentence_transformers import SentenceTransformer, models
from transformers import AutoModel, BitImageProcessorPil

MODELS = [
    "sentence-transformers/all-MiniLM-L6-v2",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "sentence-transformers/all-mpnet-base-v2",
    "intfloat/e5-small-v2",
]
TEXTS = [
    "A cast-iron pan, £25 (dish\u00adwasher safe)",
    "  Größere Bäume  wachsen\tlangsam. ",
    "İstanbul ILIK",
    "Сегодня идёт дождь",
    "今天天气很好。ｶﾀｶﾅ",
    "الطقس جميل اليوم",
    "आज मौसम अच्छा है 😀",
    "วันนี้อากาศดี 오늘",
]
# The last text is this many copies of all the others, which is past every model's limit.
COPIES = 20
VALUES = 6


def layered(base: Path, folder: Path) -> SentenceTransformer:
    """A model with a prompt, every pooling and a dense layer, as the library saves it."""
    torch.manual_seed(1)
    modes = ["lasttoken", "cls", "max", "mean", "mean_sqrt_len_tokens", "weightedmean"]
    modules = [
        SentenceTransformer(str(base))[0],
        models.Pooling(384, modes, include_prompt=False),
        models.Dense(384 * len(modes), 32),
        models.Normalize(),
    ]
    prompts = {"topic": "The topic of: "}
    model = SentenceTransformer(modules=modules, prompts=prompts, default_prompt_name="topic")
    model.save(str(folder), create_model_card=False)
    return SentenceTransformer(str(folder))


def first_values(model: SentenceTransformer) -> list[list[float]]:
    vectors = model.encode([*TEXTS, " ".join(TEXTS * COPIES)], batch_size=1)
    return [[round(float(value), 5) for value in vector[:VALUES]] for vector in vectors]


def picture_values(name: str) -> list[float]:
    picture = Image.open(Path(__file__).parents[1] / "resources/pictures/plain.gif")
    pixels = BitImageProcessorPil.from_pretrained(name)(picture, return_tensors="pt")
    vector = AutoModel.from_pretrained(name)(**pixels).pooler_output[0].tolist()
    return [round(value, 5) for value in vector[:VALUES]]


def main(root: Path) -> None:
    values: dict[str, object] = {"dinov2-small": picture_values("facebook/dinov2-small")}
    for name in MODELS:
        folder = root / name.split("/")[1]
        snapshot_download(name, local_dir=folder, allow_patterns=["*.json", "*.safetensors"])
        values[folder.name] = first_values(SentenceTransformer(str(folder)))
    values["layered"] = first_values(layered(root / "all-MiniLM-L6-v2", root / "layered"))
    origin = f"sentence-transformers {sentence_transformers.__version__}, by references.py"
    found = {"origin": origin, "texts": TEXTS, "copies": COPIES, "values": values}
    print(json.dumps(found, ensure_ascii=False).replace("]], ", "]],\n"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
