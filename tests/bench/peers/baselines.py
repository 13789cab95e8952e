"""The least that a job could cost."""
import numpy as np


def copy(_, path):
    """Reads and writes a file's bytes. Neither side waits for the disk."""
    buffer = bytearray(1 << 20)
    with open(path, "rb", buffering=0) as source, open("copy", "wb") as target:
        while count := source.readinto(buffer):
            target.write(memoryview(buffer)[:count])


def products(study, depth, features, samples):
    """The upper triangle of products whose inner sizes sum to `depth`, in doubles."""
    rounds = max(int(depth) // int(samples), 1)
    vectors = np.random.default_rng(1).random((int(features), int(depth) // rounds))
    blocks = [(vectors[i:i + 256], vectors[i:].T) for i in range(0, len(vectors), 256)]
    out = np.ones(256 * len(vectors))
    study.restart_clock()
    for left, right in blocks * rounds:
        np.matmul(left, right, out=out[:len(left) * right.shape[1]].reshape(len(left), -1))
