"""Omni-dimensional dynamic convolution with 1×1 kernels (OD eq. 6–7)."""

import torch
from torch import Tensor, nn

from insulite.detectors.blocks.conv import BATCH_NORM, ConvBNAct, leaky


class ODConv(nn.Module):
    """Each image gets its own matrix, mixed from `kernels` and gated by input and output channel."""

    def __init__(self, inputs: int, outputs: int, kernels: int = 4) -> None:
        super().__init__()
        hidden = max(inputs // 16, 16)
        self.weight = nn.Parameter(torch.randn(outputs, inputs, kernels) * (2 / outputs) ** 0.5)
        self.bias: nn.Parameter | None = None  # set when the BN that follows is folded
        self.squeeze = nn.Linear(inputs, hidden, bias=False)
        self.norm: nn.Module = nn.BatchNorm1d(hidden, BATCH_NORM["eps"], BATCH_NORM["momentum"])
        self.input_gate = nn.Linear(hidden, inputs)
        self.output_gate = nn.Linear(hidden, outputs)
        self.kernel_gate = nn.Linear(hidden, kernels)
        for layer in (self.squeeze, self.input_gate, self.output_gate, self.kernel_gate):
            nn.init.kaiming_normal_(layer.weight, mode="fan_out")
            if layer.bias is not None:
                nn.init.zeros_(layer.bias)

    def forward(self, x: Tensor) -> Tensor:
        summary = self.norm(self.squeeze(x.mean((2, 3)))).relu()
        mixed = nn.functional.linear(self.kernel_gate(summary).softmax(1), self.weight.flatten(0, 1))
        gates = self.output_gate(summary).sigmoid()[:, :, None] * self.input_gate(summary).sigmoid()[:, None, :]
        matrix = mixed.view_as(gates) * gates
        # Pixels as rows: free for a channels-last map, and the result is channels-last again.
        y = x.flatten(2).mT @ matrix.mT
        if self.bias is not None:
            y = y + self.bias.to(y.dtype)
        return y.unflatten(1, x.shape[2:]).permute(0, 3, 1, 2)


def odconv_bn_act(inputs: int, outputs: int) -> ConvBNAct:
    """ODConv, BN and LeakyReLU."""
    return ConvBNAct(ODConv(inputs, outputs), outputs, leaky)
