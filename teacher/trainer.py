"""Steps of training, and the average of the weights that they pass through."""

import copy

import torch
from torch import Tensor

from graphs import Graphed
from network import Teacher
from wire import Message

# For the kernels, by Muon, and for all else, by Adam.
KERNEL_RATE = 0.004
ADAM_RATE = 0.001
DECAY = 0.05
MOMENTUM = 0.95
WARM_UP_STEPS = 100
# The average looks back about this many steps.
AVERAGE_STEPS = 150
# Of the value's loss, the draw's and the policy's.
LOSS_WEIGHTS = (2.5, 0.3, 1.0)


def orthogonalised(matrices: Tensor) -> Tensor:
    """As in `src/train/muon.rs`, for many wide matrices at once."""
    x = torch.nn.functional.normalize(matrices, dim=(1, 2))  # type: ignore[arg-type]
    x = x.bfloat16() if x.is_cuda else x
    for _ in range(5):
        gram = x @ x.mT
        x = x.baddbmm(gram.baddbmm(gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x


class Trainer:
    def __init__(self, teacher: Teacher) -> None:
        self.teacher = teacher
        # It plays better than the latest weights, which each step shakes.
        self.average = copy.deepcopy(teacher).requires_grad_(False)
        self.momentum = torch.zeros_like(teacher.kernels)
        others = [numbers for numbers in teacher.parameters() if numbers is not teacher.kernels]
        # What changes from step to step is held in tensors, where a graph can read it.
        self.adam_rate, self.kernel_rate, self.latest_share = (
            teacher.kernels.new_zeros(()) for _ in range(3)
        )
        self.adam = torch.optim.AdamW(
            others,
            self.adam_rate,
            betas=(0.9, 0.99),
            weight_decay=DECAY,
            fused=True,
            capturable=teacher.kernels.is_cuda,
        )
        self.loss_weights = teacher.kernels.new_tensor(LOSS_WEIGHTS)
        self.recent_losses = torch.zeros_like(self.loss_weights)
        self.steps = 0
        self.opinions, self.graphed_descent = Graphed(self.average.opinions), Graphed(self.descend)

    def step(self, lessons: Message, rate_factor: float) -> None:
        self.steps += 1
        rate_factor *= min(self.steps / WARM_UP_STEPS, 1)
        self.adam_rate.fill_(rate_factor * ADAM_RATE)
        self.kernel_rate.fill_(rate_factor * KERNEL_RATE)
        self.latest_share.fill_(1 / min(self.steps, AVERAGE_STEPS))
        self.recent_losses.lerp_(self.graphed_descent(*lessons), self.latest_share)

    def descend(self, boards: Tensor, opinions: Tensor) -> Tensor:
        """Returns the losses before the step."""
        self.teacher.zero_grad()
        losses = self.teacher.losses(boards, opinions)
        torch.autograd.backward(losses, self.loss_weights)
        self.adam.step()
        with torch.no_grad():
            kernels, rate = self.teacher.kernels, self.kernel_rate
            assert kernels.grad is not None
            look_ahead = kernels.grad.lerp(
                self.momentum.lerp_(kernels.grad, 1 - MOMENTUM), MOMENTUM
            )
            step = orthogonalised(look_ahead.flatten(2)).view_as(kernels)
            kernels.mul_(1 - rate * DECAY).sub_(rate * step.float())
            for mean, latest in zip(
                self.average.parameters(), self.teacher.parameters(), strict=True
            ):
                mean.lerp_(latest, self.latest_share)
        return losses.detach()
