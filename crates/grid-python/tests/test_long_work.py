"""Each count here would take hours, so a test ends only if the count is stopped."""

import signal
import threading
import time

import pytest

import gridwork

ENDLESS = {"tiles": "pentominoes", "engine": "search"}


def test_ctrl_c_from_another_thread_stops_a_count():
    """That thread can run only if the count has released the interpreter."""
    # A shell's background job inherits an ignored SIGINT.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        gridwork.count("15x15", **ENDLESS)
    assert gridwork.count("2x3") == 2


def test_progress_is_reported_and_may_stop_the_work():
    def stop(progress):
        raise LookupError(progress)

    with pytest.raises(LookupError) as stopped:
        gridwork.count("15x15", progress=stop, **ENDLESS)
    assert stopped.value.args[0].total > 0


def test_a_listing_is_lazy():
    tilings = gridwork.tilings("60x60")
    assert next(tilings).pieces != next(tilings).pieces


def test_a_listing_loses_nothing_between_turns():
    tilings = gridwork.tilings("6x6", tiles="dominoes")
    first = [next(tilings) for _ in range(1000)]
    time.sleep(0.05)
    every = [str(tiling.pieces) for tiling in [*first, *tilings]]
    assert len(every) == len(set(every)) == 6728


def test_a_count_is_kept_in_its_checkpoint(tmp_path):
    assert gridwork.count("9x9", checkpoint=tmp_path) == 1193600
    with pytest.raises(ValueError, match="another board"):
        gridwork.count("6x6", checkpoint=tmp_path)
