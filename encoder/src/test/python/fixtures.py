"""Writes the tests' pictures and tiny random models, and what Pillow and transformers make of them.

python fixtures.py ../resources, with transformers 5, sentence-transformers, Pillow and onnx.
"""

import json
import shutil
import sys
from pathlib import Path

import numpy as np
import torch
import transformers as hf
from PIL import Image, ImageCms, ImageOps
from sentence_transformers import SentenceTransformer

TOKENIZER = Path(__file__).parents[4] / "testing/cases/encoders/encoder-end-marks/model"
TEXT = "red fig fig " * 45
SIZES = {"hidden_size": 8, "num_hidden_layers": 2, "num_attention_heads": 2}
TEXT_SIZES = {**SIZES, "intermediate_size": 6, "vocab_size": 8, "max_position_embeddings": 140}
MEANS = {"image_mean": [0.4, 0.5, 0.6], "image_std": [0.2, 0.3, 0.25]}


def scene(width: int, height: int) -> Image.Image:
    """Smooth, and unlike itself under every turn and mirror."""
    y, x = np.mgrid[0 : 1 : height * 1j, 0 : 1 : width * 1j]
    planes = [x, y * y, 0.5 + 0.5 * np.sin(5 * x + 2 * y)]
    return Image.fromarray((255 * np.dstack(planes)).astype(np.uint8))


def turned(orientation: int) -> Image.Exif:
    exif = Image.Exif()
    exif[274] = orientation
    return exif


def pictures(folder: Path) -> None:
    """Each file, and beside it as NAME.png its upright RGB on white."""
    rgb = scene(60, 40)
    grey = rgb.convert("L")
    clear = rgb.copy()
    clear.putalpha(rgb.getchannel("B"))
    inks = Image.merge("CMYK", [*rgb.split(), grey.point(lambda level: level // 2)])
    deep = Image.fromarray(np.asarray(grey).astype(np.uint16) * 257)
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = profile.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    files = {f"turned{n}.jpg": (rgb, {"exif": turned(n)}) for n in range(1, 9)}
    files |= {f"turned.{kind}": (rgb, {"exif": turned(6)}) for kind in ("png", "webp", "tiff")}
    files |= {f"plain.{kind}": (rgb, {}) for kind in ("gif", "bmp")}
    files |= {f"grey.{kind}": (grey, {}) for kind in ("jpg", "png", "bmp", "tiff")}
    files |= {f"clear.{kind}": (clear, {}) for kind in ("png", "webp", "tiff")}
    files |= {f"inks.{kind}": (inks, {}) for kind in ("jpg", "tiff")}
    files |= {f"deep.{kind}": (deep, {}) for kind in ("png", "tiff")}
    files |= {f"profile.{k}": (rgb, {"icc_profile": swapped}) for k in ("jpg", "webp", "tiff")}
    files |= {
        "clear.gif": (rgb.quantize(16), {"transparency": 3}),
        "ycck.jpg": (inks, {}),
        "cleargrey.png": (clear.convert("LA"), {}),
        "lossless.webp": (clear, {"lossless": True}),
        "moving.webp": (rgb, {"save_all": True, "append_images": [ImageOps.flip(rgb)]}),
        "progressive.jpg": (rgb, {"progressive": True}),
        "fax.tiff": (grey.convert("1"), {"compression": "group4"}),
        "jpeg.tiff": (rgb, {"compression": "jpeg"}),
        "lzw.tiff": (rgb, {"compression": "tiff_lzw"}),
    }
    (folder / "expected").mkdir(parents=True)
    for name, (picture, settings) in files.items():
        picture.save(folder / name, **settings)
        if name == "ycck.jpg":  # Pillow writes none, but reads what Adobe's segment says.
            content = bytearray((folder / name).read_bytes())
            content[content.index(b"Adobe") + 11] = 2
            (folder / name).write_bytes(content)
        seen = grey if picture is deep else ImageOps.exif_transpose(Image.open(folder / name))
        white = Image.new("RGBA", seen.size, "white")
        white.alpha_composite(seen.convert("RGBA"))
        white.convert("RGB").save(folder / "expected" / f"{name}.png")


def randomised(config: hf.PretrainedConfig) -> hf.PreTrainedModel:
    model = hf.AutoModel.from_config(config).eval()
    for weights in model.parameters():
        torch.nn.init.normal_(weights, std=0.6)
    return model


def text_models(folder: Path) -> dict[str, list[float]]:
    configs = [
        hf.BertConfig(**TEXT_SIZES, hidden_act="gelu_new"),
        hf.XLMRobertaConfig(**TEXT_SIZES, type_vocab_size=1),
        hf.MPNetConfig(**TEXT_SIZES),
        hf.DistilBertConfig(**TEXT_SIZES, hidden_dim=6, activation="relu"),
    ]
    words = hf.PreTrainedTokenizerFast(tokenizer_file=str(TOKENIZER / "tokenizer.json"))
    words.pad_token = words.convert_ids_to_tokens(1)
    vectors = {}
    for config in configs:
        place = folder / config.model_type
        randomised(config).to(torch.bfloat16).save_pretrained(place)
        words.save_pretrained(place)
        model = SentenceTransformer(str(place), model_kwargs={"dtype": torch.float32})
        vectors[place.name] = model.encode(TEXT).tolist()
    return vectors


def image_models(folder: Path, picture: Image.Image) -> dict[str, list[float]]:
    shape = {**SIZES, "image_size": 20, "patch_size": 4}
    crop = {"size": {"shortest_edge": 15}, "crop_size": {"height": 12, "width": 8}}
    pairs = [
        (hf.Dinov2Config(**shape, mlp_ratio=1), hf.BitImageProcessorPil(**crop, **MEANS)),
        (hf.ViTConfig(**shape, intermediate_size=6), hf.ViTImageProcessorPil(size=20)),
        (
            hf.ResNetConfig(embedding_size=4, hidden_sizes=[8], depths=[1], hidden_act="tanh"),
            hf.ConvNextImageProcessorPil(size={"shortest_edge": 35}, crop_pct=0.875, resample=1),
        ),
    ]
    vectors = {}
    for config, processor in pairs:
        place = folder / config.model_type
        model = randomised(config)
        processor.save_pretrained(place)
        pixels = processor(picture, return_tensors="pt").pixel_values
        output = model(pixels)
        if config.model_type == "resnet":
            names = ["last_hidden_state", "pooler_output"]
            torch.onnx.export(
                model, (pixels,), place / "model.onnx", output_names=names, dynamo=False
            )
            vectors[place.name] = output.pooler_output.flatten().tolist()
        else:
            model.save_pretrained(place)
            vectors[place.name] = output.last_hidden_state[0, 0].tolist()
    return vectors


def main(resources: Path) -> None:
    for name in ("pictures", "tiny"):
        shutil.rmtree(resources / name, ignore_errors=True)
    pictures(resources / "pictures")
    torch.manual_seed(1)
    tiny = resources / "tiny"
    picture = Image.open(resources / "pictures/plain.gif").convert("RGB")
    found = {"text": TEXT, **text_models(tiny), **image_models(tiny, picture)}
    origin = f"transformers {hf.__version__}, by fixtures.py"
    (tiny / "vectors.json").write_text(json.dumps({"origin": origin, **found}) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
