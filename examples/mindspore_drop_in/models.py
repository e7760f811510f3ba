"""Two small networks, each with a function that makes a batch for it."""

import mindspore
import numpy as np
from mindspore import nn, ops

CLASSES, VOCABULARY, LENGTH, WIDTH, HEADS = 10, 32, 6, 16, 2


def lenet():
    return nn.SequentialCell(
        nn.Conv2d(1, 6, 5, pad_mode="valid", has_bias=True),
        nn.ReLU(),
        nn.MaxPool2d(2, 2),
        nn.Conv2d(6, 16, 5, pad_mode="valid", has_bias=True),
        nn.ReLU(),
        nn.MaxPool2d(2, 2),
        nn.Flatten(),
        nn.Dense(400, 120),
        nn.ReLU(),
        nn.Dense(120, 84),
        nn.ReLU(),
        nn.Dense(84, CLASSES),
    )


def images(random, batch):
    return random.normal(size=(batch, 1, 32, 32)).astype(np.float32)


class Transformer(nn.Cell):
    """Classifies a sequence of tokens with one encoder block."""

    def __init__(self):
        super().__init__()
        self.tokens = mindspore.Parameter(np.zeros((VOCABULARY, WIDTH), np.float32), "tokens")
        self.places = mindspore.Parameter(np.zeros((LENGTH, WIDTH), np.float32), "places")
        self.query, self.key = nn.Dense(WIDTH, WIDTH), nn.Dense(WIDTH, WIDTH)
        self.value, self.merge = nn.Dense(WIDTH, WIDTH), nn.Dense(WIDTH, WIDTH)
        self.first_norm, self.second_norm = nn.LayerNorm((WIDTH,)), nn.LayerNorm((WIDTH,))
        self.widen, self.narrow = nn.Dense(WIDTH, 2 * WIDTH), nn.Dense(2 * WIDTH, WIDTH)
        self.gelu = nn.GELU()
        self.head = nn.Dense(WIDTH, CLASSES)

    def heads(self, x):
        return ops.transpose(ops.reshape(x, (-1, LENGTH, HEADS, WIDTH // HEADS)), (0, 2, 1, 3))

    def construct(self, tokens):
        x = ops.reshape(ops.gather(self.tokens, tokens, 0) + self.places, (-1, WIDTH))
        q, k, v = self.heads(self.query(x)), self.heads(self.key(x)), self.heads(self.value(x))
        scores = ops.BatchMatMul(transpose_b=True)(q, k) * (WIDTH // HEADS) ** -0.5
        mixed = ops.BatchMatMul()(ops.softmax(scores), v)
        mixed = ops.reshape(ops.transpose(mixed, (0, 2, 1, 3)), (-1, WIDTH))
        x = self.first_norm(x + self.merge(mixed))
        x = self.second_norm(x + self.narrow(self.gelu(self.widen(x))))
        return self.head(ops.mean(ops.reshape(x, (-1, LENGTH, WIDTH)), 1))


def sentences(random, batch):
    return random.integers(VOCABULARY, size=(batch, LENGTH)).astype(np.int32)


MODELS = {"LeNet": (lenet, images), "transformer": (Transformer, sentences)}
