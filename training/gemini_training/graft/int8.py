"""Frozen linear layers that round as inference does, so that the adapters learn around that rounding."""

from typing import Any

import torch
from torch import Tensor, nn

# Without VNNI, two products are added in 16 bits: 2 * 255 * 64 is the most that fits.
WEIGHT_LIMIT = 64


def quantize_rows(x: Tensor, limit: int = 127) -> tuple[Tensor, Tensor]:
    scale = x.abs().amax(1, keepdim=True).clamp_min(1e-20) / limit
    return (x / scale).round_().to(torch.int8), scale


class Int8Product(torch.autograd.Function):
    """x @ weight.T in int8 on both passes, which is about four times as fast as float32 on a CPU with VNNI."""

    @staticmethod
    def forward(context: Any, x: Tensor, weight: Tensor, scale: Tensor, bias: Tensor) -> Tensor:
        context.frozen = weight, scale
        rounded, rows = quantize_rows(x)
        return torch.addcmul(bias, torch._int_mm(rounded, weight.T) * rows, scale)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None, None, None]:
        weight, scale = context.frozen
        rounded, rows = quantize_rows(gradients[0] * scale)
        return torch._int_mm(rounded, weight) * rows, None, None, None


class FrozenLinear(nn.Module):
    """One or more linear layers on the same input, side by side."""

    weight: Tensor
    scale: Tensor
    bias: Tensor

    def __init__(self, *layers: nn.Linear) -> None:
        super().__init__()
        weight, scale = quantize_rows(torch.cat([layer.weight.detach() for layer in layers]), WEIGHT_LIMIT)
        self.register_buffer("weight", weight)
        self.register_buffer("scale", scale[:, 0])
        self.register_buffer("bias", torch.cat([layer.bias.detach() for layer in layers]))

    def forward(self, x: Tensor) -> Tensor:
        if x.device.type != "cpu":
            # A GPU gains nothing from the int8 kernel, which refuses short inputs there.
            return nn.functional.linear(x, self.weight * self.scale[:, None], self.bias)
        product: Tensor = Int8Product.apply(x, self.weight, self.scale, self.bias)
        return product
