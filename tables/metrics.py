"""What this process counts for Prometheus."""

from prometheus_client import Counter, Gauge, Histogram

MOVES = Histogram(
    "midnight_move_seconds",
    "From a command's arrival to its commit.",
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
REFUSALS = Counter("midnight_refusals", "Messages that were answered with a refusal.")
LIMITS_REACHED = Counter("midnight_limits_reached", "Refusals by a limit.", ["limit"])
ERRORS = Counter("midnight_errors", "Errors, including those of an outage that were not logged.")
BUSY = Gauge("midnight_busy", "1 while the process cannot keep up, and refuses new tables.")
SOCKETS = Gauge("midnight_sockets", "Open sockets.")
TABLES = Gauge("midnight_tables", "Tables that have an open socket.")
