"""Trains the teacher, and lets it play games for the engine's network to learn from."""

import argparse
import contextlib
import queue
import secrets
import subprocess
import threading
import time
from collections.abc import Iterator
from pathlib import Path

import torch
from torch import Tensor

import wire
from network import Teacher
from replay import Replay
from trainer import Trainer

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
REPORT_SECONDS = 20
# In play, the teacher learns from this share of its lessons: the latest.
WINDOW = 0.6
# It waits for this many batches of them, since the first are all from short games.
FIRST_BATCHES = 100
# The GPU has time for so many steps while the next stored lessons arrive.
STEPS_PER_MESSAGE = 3


class Run:
    """One command's teacher, with its clock and its reports."""

    def __init__(self, args: argparse.Namespace) -> None:
        self.args, teacher = args, Teacher()
        if args.teacher.exists():
            teacher.load_state_dict(torch.load(args.teacher, "cpu"))
        self.trainer = Trainer(teacher.to(DEVICE))
        self.replay = Replay(args.capacity, DEVICE)
        self.reference = [
            wire.Message(boards.to(DEVICE), opinions.to(DEVICE))
            for lessons in stored_lessons(args.reference)
            for boards, opinions in zip(*(part.split(args.batch) for part in lessons), strict=True)
            if len(boards) == args.batch
        ]
        self.answers = 0
        self.start = self.reported = time.monotonic()

    def goes_on(self) -> bool:
        """Also reports and saves, now and then."""
        if time.monotonic() - self.reported > REPORT_SECONDS:
            self.report()
        return self.progress() < 1

    def progress(self) -> float:
        return (time.monotonic() - self.start) / float(self.args.seconds)

    def learn(self, window: float) -> None:
        first, last = self.args.rates
        rate_factor = first + (last - first) * min(self.progress(), 1)
        self.trainer.step(self.replay.sample(self.args.batch, window), rate_factor)

    def report(self) -> None:
        average, self.reported = self.trainer.average, time.monotonic()
        if not self.trainer.recent_losses.isfinite().all():
            raise SystemExit("error: the training has broken down: try lower --rates")
        unfinished = self.args.teacher.with_suffix(".part")
        torch.save(average.state_dict(), unfinished)
        unfinished.replace(self.args.teacher)
        line = (
            f"{self.reported - self.start:.0f} s: {self.answers} answers, {self.replay.added} "
            f"lessons, {self.trainer.steps} steps; training {text(self.trainer.recent_losses)}"
        )
        if self.reference:
            losses = torch.stack([average.losses(*lessons) for lessons in self.reference])
            line += f"; reference {text(losses.mean(0))}"
        print(line, flush=True)


def text(losses: Tensor) -> str:
    return "{:.4f} (value) {:.4f} (draw) {:.4f} (moves)".format(*losses.tolist())


def stored_lessons(paths: list[Path]) -> Iterator[wire.Message]:
    if paths:
        with wire.quinta("lessons", "--", *paths) as process:
            yield from wire.messages(process)


def learn(run: Run) -> None:
    for lessons in stored_lessons(run.args.paths):
        run.replay.add(lessons)
        for _ in range(STEPS_PER_MESSAGE):
            if run.goes_on():
                run.learn(window=1)
    if not run.replay.added:
        raise SystemExit("error: these games hold no lessons")
    while run.goes_on():
        run.learn(window=1)


def play(run: Run) -> None:
    args = run.args
    args.folder.mkdir(parents=True, exist_ok=True)
    options = ["--seed", secrets.randbits(64), "--visits", args.visits, "--batch", args.batch]
    with wire.quinta("play", *options, "--", args.folder) as process, replies(process) as outbox:
        for message in wire.messages(process):
            if len(message.opinions):
                run.replay.add(message)
                continue
            opinions = run.trainer.opinions(message.boards.to(DEVICE, non_blocking=True))
            outbox.put((opinions.to("cpu", non_blocking=True), finished()))
            run.answers += len(opinions)
            batches = run.replay.added / args.batch - FIRST_BATCHES
            if run.trainer.steps < batches * args.reuse:
                run.learn(WINDOW)
            if not run.goes_on():
                break


def finished() -> torch.Event | None:
    """An event for the moment that the GPU has done all that it has been given."""
    return torch.accelerator.current_stream().record_event() if DEVICE.type == "cuda" else None


Reply = tuple[Tensor, torch.Event | None]


@contextlib.contextmanager
def replies(process: subprocess.Popen[bytes]) -> Iterator[queue.Queue[Reply | None]]:
    """Sends each answer once it is ready, so that the GPU can be given more work meanwhile."""
    outbox: queue.Queue[Reply | None] = queue.Queue()

    def send() -> None:
        assert process.stdin
        # Closing it ends the games, also after an error here.
        with process.stdin as pipe:
            while reply := outbox.get():
                opinions, ready = reply
                if ready:
                    ready.synchronize()
                pipe.write(opinions.numpy().tobytes())

    sender = threading.Thread(target=send)
    sender.start()
    try:
        yield outbox
    finally:
        outbox.put(None)
        sender.join()


def arguments() -> argparse.Namespace:
    common = argparse.ArgumentParser(add_help=False)
    add = common.add_argument
    add("teacher", type=Path, help="its weights: read if the file is there, and written")
    add("--seconds", type=float, required=True)
    add("--rates", type=float, nargs=2, default=(1, 0.2), metavar=("FIRST", "LAST"))
    add("--batch", type=int, default=2048, help="boards in a step, and in a question")
    add("--capacity", type=int, default=12_000_000, help="lessons held for each size of board")
    add("--reference", type=Path, nargs="+", default=[], help="other games, to report losses on")
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    command = commands.add_parser("learn", parents=[common], help="learn from stored games")
    command.add_argument("paths", type=Path, nargs="+", help="files of games, or folders of them")
    command.set_defaults(command=learn)
    command = commands.add_parser("play", parents=[common], help="play games, and learn from them")
    command.add_argument("folder", type=Path, help="where the games go")
    command.add_argument("--visits", type=int, default=32, help="for each move")
    command.add_argument("--reuse", type=float, default=4, help="how often a lesson is learned")
    command.set_defaults(command=play)
    return parser.parse_args()


def main() -> None:
    torch.backends.cudnn.benchmark = True
    run = Run(arguments())
    run.args.command(run)
    run.report()


if __name__ == "__main__":
    main()
