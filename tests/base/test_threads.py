from threadpoolctl import threadpool_info, threadpool_limits

from tidyreg.base.threads import few_threads


def threads():
    return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}


def test_overlapping_limits_leave_the_users_setting():
    with threadpool_limits(2, "blas"):
        before = threads()
        first, second = few_threads(10**6, 10), few_threads(10**6, 10)
        first.__enter__()
        second.__enter__()
        first.__exit__(None, None, None)
        assert 1 in threads()
        second.__exit__(None, None, None)
        assert threads() == before
