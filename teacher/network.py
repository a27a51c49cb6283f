"""The teacher: a residual network of convolutions, without normalisation."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from wire import MOVES

# Also the width of the input: 16 codes for each of two sides' shapes, in four directions.
CHANNELS = 128
BLOCKS = 6
HEAD = 64
# Of a shape, and of a cell's kind: see `CELL_BYTES` in `src/train/teacher/wire.rs`.
CODES = 16
# A sum over the board is divided by this.
POOL = 64
ONES = [1, 1]


class FusedLayer(torch.autograd.Function):
    """`plain_layer` in one of cuDNN's kernels, which spares the passes over memory."""

    @staticmethod
    def forward(ctx: Any, x: Tensor, weight: Tensor, bias: Tensor, skip: Tensor | None) -> Tensor:
        # The kernel always reads a term to add, so without one it is given any sound numbers.
        term, factor = (x, 0) if skip is None else (skip, 1)
        y = torch.cudnn_convolution_add_relu(x, weight, term, factor, bias, ONES, ONES, ONES, 1)
        ctx.save_for_backward(x, weight, y)
        return y

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor | None, ...]:
        (x, weight, y), needed = ctx.saved_tensors, ctx.needs_input_grad
        grad = torch.ops.aten.threshold_backward(grad, y, 0)
        by_x, by_weight, _ = torch.ops.aten.convolution_backward(
            grad, x, weight, None, ONES, ONES, ONES, False, [0, 0], 1, [*needed[:2], False]
        )
        # Board by board, this sum takes about a third of the time.
        by_bias = grad.permute(0, 2, 3, 1).sum((1, 2)).sum(0)
        return by_x, by_weight, by_bias, grad if needed[3] else None


def plain_layer(x: Tensor, weight: Tensor, bias: Tensor, skip: Tensor | None) -> Tensor:
    y = functional.conv2d(x, weight, bias, padding=1)
    return (y if skip is None else y + skip).relu()


class Teacher(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        # By layer, output, row, column and input. In one tensor they take their steps together.
        kernels = torch.randn(1 + 2 * BLOCKS, CHANNELS, 3, 3, CHANNELS) * (2 / 9 / CHANNELS) ** 0.5
        kernels[2::2] *= 0.1
        self.kernels = nn.Parameter(kernels)
        self.biases = nn.Parameter(torch.zeros(len(kernels), CHANNELS))
        self.from_kind = nn.Linear(CODES, CHANNELS, bias=False)
        self.from_board = nn.Linear(CHANNELS, CHANNELS)
        nn.init.zeros_(self.from_board.weight)
        self.to_head = nn.Linear(CHANNELS, HEAD)
        self.to_summary = nn.Linear(2 * HEAD, CHANNELS)
        self.to_outputs = nn.Linear(CHANNELS, HEAD + 2)

    def forward(self, boards: Tensor) -> tuple[Tensor, Tensor]:
        """The logits of the value and of a draw, and the log-probability of each cell's move."""
        dtype = torch.bfloat16 if boards.is_cuda else torch.float32
        layer = FusedLayer.apply if boards.is_cuda else plain_layer
        kernels = self.kernels.to(dtype).permute(0, 1, 4, 2, 3).unbind()
        biases = self.biases.to(dtype).unbind()
        pairs, kinds = boards[..., :4], boards[..., 4]
        with torch.autocast("cuda", dtype, enabled=boards.is_cuda):
            x = one_hot(torch.stack([pairs >> 4, pairs & 15], 4), dtype).flatten(3)
            by_kind = self.from_kind(one_hot(kinds, dtype))
            x = layer(x.permute(0, 3, 1, 2), kernels[0], biases[0], by_kind.permute(0, 3, 1, 2))
            for n in range(1, 2 * BLOCKS, 2):
                inner = layer(x, kernels[n], biases[n], None)
                if n // 2 == BLOCKS // 2:
                    # Halfway, each cell hears of the whole board.
                    x = x + self.from_board(board_sum(inner.permute(0, 2, 3, 1)))[..., None, None]
                x = layer(inner, kernels[n + 1], biases[n + 1], x)
            head = self.to_head(x.permute(0, 2, 3, 1)).relu()
            pooled = torch.cat([board_sum(head), head.amax((1, 2))], 1)
            summary = self.to_summary(pooled).relu()
        values, query = self.to_outputs(summary.float()).split([2, HEAD], 1)
        logits = torch.bmm(head.flatten(1, 2), query.to(dtype)[..., None]).squeeze(2).float()
        return values, logits.masked_fill(kinds.flatten(1) % 2 == 0, -1e4).log_softmax(1)

    @torch.no_grad()
    def opinions(self, boards: Tensor) -> Tensor:
        values, policy = self(boards)
        likeliest = policy.topk(MOVES, sorted=False)
        return torch.cat([values.sigmoid(), likeliest.indices, likeliest.values.exp()], 1)

    def losses(self, boards: Tensor, opinions: Tensor) -> Tensor:
        """The mean cross-entropies of the value, the draw and the policy."""
        values, policy = self(boards)
        targets, cells, shares = opinions.split([2, MOVES, MOVES], 1)
        by_values = functional.binary_cross_entropy_with_logits(values, targets, reduction="none")
        by_policy = -(policy.gather(1, cells.long()) * shares).sum(1, keepdim=True)
        return torch.cat([by_values, by_policy], 1).mean(0)


def board_sum(cells: Tensor) -> Tensor:
    return cells.sum((1, 2), dtype=cells.dtype) / POOL


def one_hot(codes: Tensor, dtype: torch.dtype) -> Tensor:
    """On a GPU, far faster than looking up such short rows."""
    return codes.new_zeros(*codes.shape, CODES, dtype=dtype).scatter_(
        -1, codes[..., None].long(), 1
    )
