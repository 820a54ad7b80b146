import pytest

pytest.register_assert_rewrite("tests.moderation.moderator")
