"""Makes the folders that RealModelsTest reads, and prints the values that it expects.

python references.py FOLDER > ../resources/references.json, with sentence-transformers and onnx.
"""

import json
import shutil
import sys
from pathlib import Path

import sentence_transformers
import torch
from huggingface_hub import snapshot_download
from sentence_transformers import SentenceTransformer, models

MODELS = [
    "sentence-transformers/all-MiniLM-L6-v2",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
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


class Tokens(torch.nn.Module):
    def __init__(self, model: torch.nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        return self.model(input_ids=ids).last_hidden_state


def export(folder: Path) -> SentenceTransformer:
    model = SentenceTransformer(str(folder), model_kwargs={"attn_implementation": "eager"})
    (folder / "onnx").mkdir(exist_ok=True)
    torch.onnx.export(
        Tokens(model[0].auto_model).eval(),
        (torch.tensor([[5, 6, 7]]),),
        str(folder / "onnx/model.onnx"),
        input_names=["input_ids"],
        output_names=["last_hidden_state"],
        dynamic_axes={"input_ids": {1: "tokens"}, "last_hidden_state": {1: "tokens"}},
        dynamo=False,
    )
    return model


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
    shutil.copytree(base / "onnx", folder / "onnx", dirs_exist_ok=True)
    return SentenceTransformer(str(folder))


def first_values(model: SentenceTransformer) -> list[list[float]]:
    vectors = model.encode([*TEXTS, " ".join(TEXTS * COPIES)], batch_size=1)
    return [[round(float(value), 5) for value in vector[:VALUES]] for vector in vectors]


def main(root: Path) -> None:
    values = {}
    for name in MODELS:
        folder = root / name.split("/")[1]
        snapshot_download(name, local_dir=folder, allow_patterns=["*.json", "*.safetensors"])
        values[folder.name] = first_values(export(folder))
    values["layered"] = first_values(layered(root / "all-MiniLM-L6-v2", root / "layered"))
    origin = f"sentence-transformers {sentence_transformers.__version__}, by references.py"
    found = {"origin": origin, "texts": TEXTS, "copies": COPIES, "values": values}
    print(json.dumps(found, ensure_ascii=False).replace("]], ", "]],\n"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
