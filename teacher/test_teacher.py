"""Runs on the CPU. `QUINTA` names the program."""

import itertools
import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest
import torch

import main
import network
import trainer
import wire
from replay import Ring, symmetries
from wire import MOVES, OPINION_NUMBERS, Message

HERE = Path(__file__).parent
SAMPLE = HERE.parent / "tests/samples/games-v2.bin"
CPU = torch.device("cpu")
STEPS = [(0, 1), (1, 0), (1, 1), (-1, 1)]  # Rows and columns, by direction.


@pytest.fixture
def run(monkeypatch):
    """Runs a command for a count of steps or of lessons, in place of its seconds."""

    def run(*args, progress):
        monkeypatch.setattr(main.Run, "progress", progress)
        small = ["--seconds", 1, "--batch", 8, "--capacity", 5000]
        monkeypatch.setattr(sys, "argv", ["main.py", *map(str, [*args, *small])])
        main.main()

    torch.manual_seed(0)
    random.seed(0)
    monkeypatch.setattr(main, "DEVICE", CPU)
    monkeypatch.setattr(main, "FIRST_BATCHES", 1)
    monkeypatch.setattr(trainer, "WARM_UP_STEPS", 1)
    return run


def test_each_symmetry_turns_the_directions_and_the_moves_with_the_board():
    # Along each direction, a cell's byte is the sum of its two neighbours there.
    def board_of(cells):
        padded = torch.nn.functional.pad(cells, (1, 1, 1, 1))
        lines = [padded.roll((y, x), (0, 1)) + padded.roll((-y, -x), (0, 1)) for y, x in STEPS]
        return torch.stack([*lines, padded], 2)[1:-1, 1:-1]

    cells, seen = torch.arange(1, 50).view(7, 7) ** 2, set()
    for sources, places in symmetries(7):
        turned = board_of(cells).flatten()[sources].view(7, 7, -1)
        assert torch.equal(turned, board_of(turned[..., 4]))
        assert torch.equal(turned[..., 4].flatten()[places], cells.flatten())
        seen.add(tuple(places.tolist()))
    assert len(seen) == 8


def test_a_ring_gives_only_its_latest_lessons():
    ring = Ring(5, 8, CPU)
    for numbers in torch.arange(21).split(7):
        boards = numbers.byte().view(-1, 1, 1, 1).expand(-1, 5, 5, 5)
        ring.add(Message(boards, numbers.float().view(-1, 1).expand(-1, OPINION_NUMBERS)))
    for share, first in [(1, 13), (0.2, 17)]:
        boards, opinions = ring.sample(500, share)
        assert set(opinions[:, 0].tolist()) == set(range(first, 21))
        assert torch.equal(boards[:, 0, 0, 0], opinions[:, 0].byte())


def test_the_fused_layer_has_the_gradients_of_the_plain_one(monkeypatch):
    def add_relu(x, weight, skip, _, bias, *rest):
        return network.plain_layer(x, weight, bias, skip)

    monkeypatch.setattr(torch, "cudnn_convolution_add_relu", add_relu)
    torch.manual_seed(0)
    n = network.CHANNELS
    shapes = [(2, n, 5, 5), (n, n, 3, 3), (n,), (2, n, 5, 5)]
    inputs = [torch.randn(shape, requires_grad=True) for shape in shapes]
    fused, plain = (
        torch.autograd.grad(layer(*inputs).square().sum(), inputs)
        for layer in (network.FusedLayer.apply, network.plain_layer)
    )
    torch.testing.assert_close(fused, plain)


def test_it_learns_stored_games_and_then_plays_games_that_it_learns_from_too(run, tmp_path):
    weights, games = tmp_path / "teacher.pt", tmp_path / "games"
    run("learn", weights, SAMPLE, progress=lambda run: run.trainer.steps / 40)
    lessons, *_ = main.stored_lessons([SAMPLE])
    boards, opinions = (part[:100] for part in lessons)
    untrained, trained = network.Teacher(), network.Teacher()
    trained.load_state_dict(torch.load(weights))
    assert trained.losses(boards, opinions)[2] < untrained.losses(boards, opinions)[2] - 0.3

    _, cells, shares = trained.opinions(boards).split([2, MOVES, MOVES], 1)
    is_move = boards[..., 4].flatten(1).gather(1, cells.long()) % 2 == 1
    assert torch.equal(shares > 0, is_move)

    run("play", weights, games, "--visits", 1, progress=lambda run: run.trainer.steps / 3)
    assert not torch.equal(torch.load(weights)["kernels"], trained.kernels)
    count = [os.environ["QUINTA"], "train", "--count", "--json", games]
    assert json.loads(subprocess.check_output(count))["games"] > 0


def test_the_kept_teacher_loads_and_knows_the_game():
    teacher = network.Teacher()
    teacher.load_state_dict(torch.load(HERE / "trained.pt"))
    lessons, *_ = main.stored_lessons([SAMPLE])
    boards, opinions = (part[:200] for part in lessons)
    gains = network.Teacher().losses(boards, opinions) - teacher.losses(boards, opinions)
    assert gains[0] > 0.05 and gains[2] > 0.5


def test_many_threads_need_no_large_default_stack(monkeypatch, tmp_path):
    monkeypatch.setenv("RAYON_NUM_THREADS", "16")
    monkeypatch.setenv("RUST_MIN_STACK", "250000")
    with wire.quinta("play", "--seed", 1, "--visits", 4, "--batch", 2048, tmp_path) as process:
        questions = list(itertools.islice(wire.read_messages(process), 5))
    assert [len(question.boards) for question in questions] == [2048] * 5


def test_a_file_of_another_kind_is_named_and_no_teacher_is_written(run, tmp_path, capfd):
    with pytest.raises(SystemExit):
        run("learn", tmp_path / "teacher.pt", __file__, progress=lambda _: 1)
    assert "not a file of Quinta's self-play games" in capfd.readouterr().err
    assert not any(tmp_path.iterdir())
