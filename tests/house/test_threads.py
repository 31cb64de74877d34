import os
import sys

import pytest

from tafelrunde.house.runtime.threads import in_background


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere threads share one priority")
async def test_a_background_job_is_nicer_than_the_loop_and_leaves_it_as_it_was():
    before = os.getpriority(os.PRIO_PROCESS, 0)
    assert await in_background(os.getpriority, os.PRIO_PROCESS, 0) >= 10
    assert os.getpriority(os.PRIO_PROCESS, 0) == before
