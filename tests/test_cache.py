import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from opgen import cache


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("OPGEN_CACHE_DIR", str(tmp_path))
    return tmp_path / "entries"


def test_what_was_used_longest_ago_is_removed_first(folder, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 35_000)
    for key in "abcde":
        cache.store(key, bytes(10_000))
    for path in folder.parent.rglob("*"):
        os.utime(path, (0, 0))
    assert cache.load("a") and cache.load("d")
    cache.store("f", bytes(10_000))
    assert [key for key in "abcdef" if cache.load(key)] == ["a", "d", "f"]


def test_an_entry_of_another_user_is_not_used(folder, monkeypatch):
    cache.store("key", "theirs")
    if os.geteuid() == 0:
        os.chown(next(folder.iterdir()), 12345, -1)
    else:
        monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    assert cache.cached("key", lambda: "ours") == "ours"


def test_those_who_want_one_entry_wait_for_the_first():
    computed = []

    def compute():
        computed.append(time.sleep(0.05))
        return "value"

    def get(_):
        with cache.locked("key"):
            return cache.cached("key", compute)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(get, range(4))) == ["value"] * 4
    assert len(computed) == 1


def test_a_folder_that_cannot_be_used_does_no_harm(folder):
    folder.write_text("a file in the folder's place")
    with cache.locked("key"):
        assert cache.cached("key", lambda: 1) == 1
