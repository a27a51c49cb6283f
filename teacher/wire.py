"""The bytes that pass to and from `quinta teacher`. `src/train/teacher/wire.rs` lays them out."""

import contextlib
import fcntl
import io
import os
import struct
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import torch
from torch import Tensor

CELL_BYTES = 5
MOVES = 16
OPINION_NUMBERS = 2 + 2 * MOVES
HEADER = struct.Struct("<3I")
PIPE_BYTES = 1 << 20


class Message(NamedTuple):
    """Lessons, or with no opinions, questions."""

    boards: Tensor  # By board, row, column and byte.
    opinions: Tensor


@contextlib.contextmanager
def quinta(*args: object) -> Iterator[subprocess.Popen[bytes]]:
    """Runs `quinta teacher`. Leaving the block tells it to stop, and waits for that."""
    command = [os.environ.get("QUINTA", "quinta"), "teacher", *map(str, args)]
    with subprocess.Popen(command, 0, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin and process.stdout
        for pipe in (process.stdin, process.stdout):
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, PIPE_BYTES)
        try:
            yield process
        finally:
            process.stdin.close()
            process.stdout.read()
    if process.returncode:
        raise SystemExit(process.returncode)


def messages(process: subprocess.Popen[bytes]) -> Iterator[Message]:
    """Reads one ahead, while the caller gives the GPU its work."""
    unread = read_messages(process)
    with ThreadPoolExecutor(1) as reader:
        coming = reader.submit(next, unread, None)
        while message := coming.result():
            coming = reader.submit(next, unread, None)
            yield message


def read_messages(process: subprocess.Popen[bytes]) -> Iterator[Message]:
    """Each is in memory that a GPU can fetch by itself."""
    assert isinstance(process.stdout, io.RawIOBase)
    output, is_pinned = process.stdout, torch.cuda.is_available()

    def fill(room: memoryview) -> bool:
        while room and (count := output.readinto(room)):
            room = room[count:]
        return not room

    header = bytearray(HEADER.size)
    while fill(memoryview(header)):
        side, boards, opinions = HEADER.unpack(header)
        message = Message(
            torch.empty(boards, side, side, CELL_BYTES, dtype=torch.uint8, pin_memory=is_pinned),
            torch.empty(opinions, OPINION_NUMBERS, pin_memory=is_pinned),
        )
        if all(fill(part.numpy().data.cast("B")) for part in message if len(part)):
            yield message
