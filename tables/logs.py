"""Warnings for the operator about something that may happen many times a second."""

import logging
import time

WARN_AGAIN_AFTER = 60

logger = logging.getLogger("midnight")
_warned_at: dict[str, float] = {}


def warn_rate_limited(warning: str) -> None:
    """Logs a warning at most once a minute. The text must be constant, with no visitor input."""
    now = time.monotonic()
    if warning not in _warned_at or now - _warned_at[warning] >= WARN_AGAIN_AFTER:
        _warned_at[warning] = now
        logger.warning(warning)
