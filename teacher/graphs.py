"""Replays a function's kernels as one CUDA graph, since Python cannot launch them fast enough."""

from collections import Counter
from collections.abc import Callable

import torch
from torch import Tensor

# Plain calls come first, in which cuDNN chooses its kernels and the optimiser makes its state.
PLAIN_CALLS = 3


class Graphed:
    """The function may depend on nothing but tensors. Its result lasts until the next call."""

    def __init__(self, function: Callable[..., Tensor]) -> None:
        self.function = function
        self.calls: Counter[torch.Size] = Counter()
        self.graphs: dict[torch.Size, tuple[torch.cuda.CUDAGraph, list[Tensor], Tensor]] = {}

    def __call__(self, *arguments: Tensor) -> Tensor:
        shape = arguments[0].shape
        self.calls[shape] += 1
        if not arguments[0].is_cuda or self.calls[shape] <= PLAIN_CALLS:
            return self.function(*arguments)
        if shape not in self.graphs:
            graph, inputs = torch.cuda.CUDAGraph(), [argument.clone() for argument in arguments]
            # Other threads go on using the GPU meanwhile.
            with torch.cuda.graph(graph, capture_error_mode="thread_local"):
                self.graphs[shape] = graph, inputs, self.function(*inputs)
        graph, inputs, result = self.graphs[shape]
        for fixed, argument in zip(inputs, arguments, strict=True):
            fixed.copy_(argument)
        graph.replay()
        return result
