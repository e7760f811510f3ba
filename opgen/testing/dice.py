"""Turns a string of bytes into choices, so that the same bytes always give the same call."""

from __future__ import annotations

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")

TAPE_LENGTH = 64


def seeded_tape(seed: int) -> bytes:
    return random.Random(seed).randbytes(TAPE_LENGTH)


class Dice:
    """A byte of 0 always takes the simplest way: the first option, and no to a chance."""

    def __init__(self, tape: bytes) -> None:
        self._tape = iter(tape[1:])
        # Repairs use this, so that they leave the later bytes with the choices that they had.
        self.spare = random.Random(tape[0])
        self._seed = tape

    def _byte(self) -> int:
        byte = next(self._tape, None)
        return self.spare.getrandbits(8) if byte is None else byte

    def pick(self, options: Sequence[T]) -> T:
        return options[self._byte() * len(options) >> 8]

    def chance(self, probability: float) -> bool:
        return self._byte() >= 256 * (1 - probability)

    def shuffled(self, options: Iterable[T]) -> list[T]:
        items = list(options)
        self.spare.shuffle(items)
        return items

    def again(self, attempt: int) -> Dice:
        """Other dice, for when these led nowhere."""
        return Dice(random.Random(self._seed + bytes([attempt])).randbytes(TAPE_LENGTH))
