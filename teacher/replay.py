"""The latest lessons, and batches of them in random symmetries."""

import random
from collections.abc import Iterator

import torch
from torch import Tensor

from wire import CELL_BYTES, MOVES, OPINION_NUMBERS, Message

# Where a cell's bytes come from when the board is transposed, and when it is mirrored. The
# directions are across, down, falling and rising.
TRANSPOSED = [1, 0, 2, 3, 4]
MIRRORED = [0, 1, 3, 2, 4]


def symmetries(side: int) -> Iterator[tuple[Tensor, Tensor]]:
    """For each: where every byte of a board comes from, and where every cell goes."""
    sources = torch.arange(side * side * CELL_BYTES).view(side, side, CELL_BYTES)
    for _ in range(4):
        for is_transposed in (True, False):
            if is_transposed:
                sources = sources.transpose(0, 1)[..., TRANSPOSED]
            else:
                sources = sources.flip(1)[..., MIRRORED]
            yield sources.flatten(), sources[..., 0].flatten().argsort()


class Ring:
    """The lessons of one size of board. New ones replace the oldest."""

    def __init__(self, side: int, capacity: int, device: torch.device) -> None:
        shape = (capacity, side, side, CELL_BYTES)
        self.lessons = Message(
            torch.empty(shape, dtype=torch.uint8, device=device),
            torch.empty(capacity, OPINION_NUMBERS, device=device),
        )
        self.symmetries = [(a.to(device), b.to(device)) for a, b in symmetries(side)]
        self.capacity, self.added = capacity, 0

    def add(self, message: Message) -> None:
        while len(message.boards):
            start = self.added % self.capacity
            count = min(len(message.boards), self.capacity - start)
            for stored, new in zip(self.lessons, message, strict=True):
                stored[start : start + count].copy_(new[:count], non_blocking=True)
            message = Message(*(part[count:] for part in message))
            self.added += count

    def sample(self, count: int, share: float) -> Message:
        """From the latest `share` of all that were ever added, as far as they are held."""
        boards, opinions = self.lessons
        reach = min(max(round(share * self.added), 1), self.capacity)
        rows = torch.randint(self.added - reach, self.added, (count,), device=boards.device)
        boards, opinions = boards[rows % self.capacity], opinions[rows % self.capacity]
        sources, places = random.choice(self.symmetries)
        opinions[:, 2 : 2 + MOVES] = places[opinions[:, 2 : 2 + MOVES].long()]
        return Message(boards.flatten(1)[:, sources].view_as(boards), opinions)


class Replay:
    """Holds at most `capacity` lessons for each size of board."""

    def __init__(self, capacity: int, device: torch.device) -> None:
        self.rings: dict[int, Ring] = {}
        self.capacity, self.device = capacity, device

    @property
    def added(self) -> int:
        return sum(ring.added for ring in self.rings.values())

    def add(self, message: Message) -> None:
        side = message.boards.shape[1]
        if side not in self.rings:
            self.rings[side] = Ring(side, self.capacity, self.device)
        self.rings[side].add(message)

    def sample(self, count: int, share: float) -> Message:
        rings = list(self.rings.values())
        [ring] = random.choices(rings, [ring.added for ring in rings])
        return ring.sample(count, share)
