from gamecalc import cache


def test_the_cache_is_bounded_in_bytes_and_drops_the_least_recently_used():
    third = cache.MAX_BYTES // 3 - 1_000
    for key in "abc":
        cache.keep(key, key, third)
    cache.recall("a")
    cache.keep("d", "d", third)
    cache.keep("huge", "huge", cache.MAX_BYTES)
    assert [cache.recall(key) for key in ("a", "b", "c", "d", "huge")] == [
        "a",
        None,
        "c",
        "d",
        None,
    ]
    cache.clear()
