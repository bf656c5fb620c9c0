import threading

from classroom.site.keeper import Keeper


def test_only_a_thread_that_has_died_is_started_again_until_that_works(caplog):
    ended = threading.Thread(target=int)
    ended.start()
    ended.join()
    living = threading.current_thread()
    beats, workers = iter([living]), iter([ended, None, living])

    def start_worker():
        if thread := next(workers):
            return thread
        raise RuntimeError

    keeper = Keeper({"beat": lambda: next(beats), "worker": start_worker})
    for _ in range(4):
        keeper.revive()
    assert caplog.messages == [
        "The worker has stopped, and is being started again",
        "The worker could not be started",
        "The worker has stopped, and is being started again",
    ]
