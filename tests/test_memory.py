import logging

from tennis_markov.cache.results import remembered
from tennis_markov.download.sources import cache_folder


def test_a_result_is_computed_once_for_its_inputs_and_keeps_its_messages(caplog):
    calls = []

    def compute():
        logging.getLogger("tennis_markov.reader").warning("Dropped %d rows", 2)
        calls.append(1)
        return len(calls)

    inputs = [b"ab", b"c"], [b"ab", b"c"], [b"a", b"bc"]
    assert [remembered("test", x, compute) for x in inputs] == [1, 1, 2]
    assert caplog.messages == ["Dropped 2 rows"] * 3
    for path in (cache_folder() / "results/test").iterdir():
        path.write_bytes(path.read_bytes()[:9])
    assert remembered("test", inputs[0], compute) == 3


def test_the_cache_does_not_grow_for_ever():
    for number in range(40):
        remembered("many", [bytes([number])], list)
    assert len(list((cache_folder() / "results/many").iterdir())) == 16
