"""Epochs of PARD at its default sizes in PyTorch, with the loss that Latens uses.

usage: pard_epoch.py default|onednn FOLDER THREADS REPEATS
Each repeat is one more epoch. The answer is the mean loss of each of the first few.
"""

import json
import sys
import time
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional as F

backend, folder, threads, repeats = sys.argv[1], Path(sys.argv[2]), *map(int, sys.argv[3:5])
torch.set_num_threads(threads)
torch.set_flush_denormal(True)
torch.manual_seed(1)

setup = json.loads((folder / "setup.json").read_text())
rows, features, labels = setup["rows"], setup["features"], setup["labels"]
alpha, anchor = setup["alpha"], setup["anchor"]


def read(name, columns):
    return torch.from_numpy(np.fromfile(folder / name, ">f4").astype("f4").reshape(rows, columns))


def product(left, right):
    """left @ right.T through oneDNN, which PyTorch does not choose for floats by itself."""
    return torch.ops.mkldnn._linear_pointwise(left, right, None, "none", [], "")


class OneDnnProduct(torch.autograd.Function):
    @staticmethod
    def forward(context, inputs, weight, bias):
        context.save_for_backward(inputs, weight)
        return torch.ops.mkldnn._linear_pointwise(inputs, weight, bias, "none", [], "")

    @staticmethod
    def backward(context, deltas):
        inputs, weight = context.saved_tensors
        by_inputs = product(deltas, weight.t()) if context.needs_input_grad[0] else None
        return by_inputs, product(deltas.t(), inputs.t()), deltas.sum(0)


class OneDnnLinear(nn.Linear):
    def forward(self, inputs):
        return OneDnnProduct.apply(inputs, self.weight, self.bias)


Linear = OneDnnLinear if backend == "onednn" else nn.Linear


class Network(nn.Module):
    """Takes [x; y] as two products, so that no gradient is computed for x."""

    def __init__(self, widths):
        super().__init__()
        self.from_x, self.from_y = Linear(features, widths[0]), Linear(labels, widths[0])
        bound = (features + labels) ** -0.5
        for values in self.from_x.weight, self.from_x.bias, self.from_y.weight:
            nn.init.uniform_(values, -bound, bound)
        nn.init.zeros_(self.from_y.bias).requires_grad_(False)
        self.later = nn.ModuleList(Linear(a, b) for a, b in pairwise([*widths, labels]))

    def forward(self, x, y):
        values = self.from_x(x) + self.from_y(y)
        for layer in self.later:
            values = layer(torch.relu_(values))
        return values


all_x, all_s = read("features.bin", features), read("candidates.bin", labels)
inference, generative, predictor = (
    Network([256, 512, 256]),
    Network([256, 512]),
    Linear(features, labels),
)
with torch.no_grad():
    predictor.weight.zero_()
    for bias in predictor.bias, generative.later[-1].bias:
        bias.copy_(torch.logit((all_s.sum(0) + 0.5) / (rows + 1)))

large = [p for network in (inference, generative) for p in network.parameters() if p.requires_grad]
optimiser = torch.optim.Adam(
    [
        {"params": [p for p in large if p.dim() == 2], "weight_decay": 1e-4},
        {"params": [p for p in large if p.dim() == 1]},
        {"params": [predictor.weight], "lr": setup["rate"], "weight_decay": alpha * setup["decay"]},
        {"params": [predictor.bias], "lr": 0.03},
    ],
    lr=1e-3,
    fused=True,
)


def loss_of(x, s):
    z, f = inference(x, s), predictor(x)
    sample = s * torch.sigmoid((z + torch.logit(torch.rand_like(z), 1e-7)) * 1.5)
    reconstruction = F.binary_cross_entropy_with_logits(generative(x, sample), s, reduction="sum")
    softplus = F.softplus(z)
    divergence = F.softplus(f) + s * (torch.sigmoid(z) * (z - f) - softplus)
    return reconstruction + alpha * divergence.sum() + anchor * (s * (softplus - z)).sum()


def epoch():
    total = 0.0
    for batch in torch.randperm(rows).tensor_split(-(-rows // 128)):
        loss = loss_of(all_x[batch], all_s[batch])
        optimiser.zero_grad()
        (loss / len(batch)).backward()
        optimiser.step()
        total += loss.item()
    return total / rows


losses = []
for _ in range(repeats):
    start = time.perf_counter()
    losses.append(epoch())
    print("seconds", time.perf_counter() - start, flush=True)
print("answer", *losses[: setup["checked_epochs"]])
