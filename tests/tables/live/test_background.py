"""The interpreter's turns are short only while there is a busy thread to take them from."""

import sys

from tables.live import background


def test_turns_are_short_until_the_last_job_ends():
    usual = sys.getswitchinterval()
    with background.short_turns():
        with background.short_turns():
            short = sys.getswitchinterval()
        assert sys.getswitchinterval() == short < usual
    assert sys.getswitchinterval() == usual
