"""Django settings. All have defaults; docs/hosting.md lists the environment variables."""

import os
import zoneinfo
from typing import Any

from csp.constants import NONE, SELF
from django.conf import global_settings

from midnight import data, environment, sqlite_guard
from moderation.settings import *  # noqa: F403
from tables.storage.postgresql import ImpatientConnection

_env = environment.read(os.environ)

DATA_DIR = _env.data
DEBUG = _env.debug
SECRET_KEY = _env.secret_key or data.read_key(DATA_DIR)
LIMITS = _env.limits
METRICS_TOKEN = _env.metrics_token

# Daphne speaks plain HTTP, so HTTPS implies a trusted proxy in front of it.
HTTPS = _env.https_host is not None
URL = _env.url
# The number of trusted proxies. With None, `midnight.proxies` works it out.
PROXIES = _env.proxies
PORT = _env.port
# At home, guests come by whatever name or address reaches the machine. Forms and sockets are
# guarded by comparing their origin with the host that they were sent to.
ALLOWED_HOSTS = [_env.https_host or "*"]
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if HTTPS else 0
# These ask for HSTS with includeSubDomains and preload, which would bind hosts that are not ours.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Where guests on the same Wi-Fi find the site. `serve --lan` sets it.
LAN_ORIGIN = ""

INSTALLED_APPS = [
    "midnight",
    "moderation",
    "clubs",
    "dealer",
    "coach",
    "tables.friends",
    "tables.party",
    "tables",
    "axes",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "django_htmx",
    "template_partials",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "midnight.assets.StaticFilesMiddleware",
    "midnight.compression.CompressionMiddleware",
    "tables.language.choosing.middleware",
    "midnight.search_engines.NoIndexMiddleware",
    "csp.middleware.CSPMiddleware",
    "midnight.proxies.SecureCookiesMiddleware",
    "midnight.headers.NoNulMiddleware",
    "tables.storage.attempts.middleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "midnight.pasted_links.PastedLinkMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "tables.players.middleware.PlayerMiddleware",
    "axes.middleware.AxesMiddleware",
]

# Hooks through which `tables` calls the higher apps, which it may not import.
ADMISSION_CHECK = "moderation.checks.admit"
VENUE_FINDER = "clubs.tonight.venue"
OPENINGS_FINDER = "clubs.openings.notices"
GAME_JUDGE = "coach.review.standouts.judge"
NOTICE_FINDER = "moderation.notices.in_force"

ROOT_URLCONF = "midnight.urls"
ASGI_APPLICATION = "midnight.asgi.application"
CSRF_FAILURE_VIEW = "midnight.errors.csrf_failure"

TEMPLATES = [
    {
        "NAME": "django",
        "BACKEND": "midnight.template_backend.Templates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "tables.templatetags.forms",
                "tables.templatetags.language",
                "tables.templatetags.pieces",
                "template_partials.templatetags.partials",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "midnight.search_engines.context",
            ],
        },
    }
]

# The database timeout in seconds, for moves and pages. The browser waits five for a move's reply.
DATABASE_TIMEOUT = 4
_SQLITE = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / data.DATABASE_FILE,
    # Each thread keeps its connection. Opening one costs more than most pages.
    "CONN_MAX_AGE": None,
    "OPTIONS": {
        # Take the write lock at BEGIN, so that two moves queue instead of deadlocking.
        "transaction_mode": "IMMEDIATE",
        "timeout": DATABASE_TIMEOUT,
        # A commit returns once it is on the disk. macOS needs `fullfsync` for that.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        "factory": sqlite_guard.GuardedConnection,
    },
}
_POSTGRESQL = {
    "connect_timeout": 2,
    # A network that drops everything is then noticed in seconds, and not in a quarter of an hour.
    "tcp_user_timeout": 5000,
    # Without a short `reconnect_timeout`, the pool backs off ever longer during an outage.
    "pool": {
        "min_size": 4,
        "max_size": 16,
        "timeout": 2,
        "reconnect_timeout": 1,
        "connection_class": ImpatientConnection,
    },
}
DATABASES: dict[str, dict[str, Any]] = {"default": _env.database or _SQLITE}
if _env.database:
    _env.database["OPTIONS"] = _POSTGRESQL | _env.database.get("OPTIONS", {})
    # A server-side cursor outlives its transaction, after which PgBouncer may switch sessions.
    _env.database["DISABLE_SERVER_SIDE_CURSORS"] = True
# Threads that run moves. SQLite has one writer, so a second thread would only wait for the first.
DATABASE_THREADS = 4 if _env.database else 1
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = _env.redis_url
CHANNEL_LAYERS = (
    {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {
                "hosts": [{"address": REDIS_URL}],
                # Redis publishes across database numbers, so each number gets its own channels.
                "prefix": f"midnight-{environment.redis_number(REDIS_URL)}",
            },
        }
    }
    if REDIS_URL
    else {}
)

STATIC_URL = "/static/"
# While debugging, each file is read afresh from its app, under its own name.
if not DEBUG:
    STORAGES = global_settings.STORAGES | {"staticfiles": {"BACKEND": "midnight.assets.Storage"}}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}
# Browsers ignore this header on a plain-HTTP address, and say so in the console as an error.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

LANGUAGE_CODE = "en"
# Each is named in itself, as the picker shows it.
LANGUAGES = [
    ("en", "English"),
    ("es", "Español"),
    ("pt-br", "Português"),
    ("fr", "Français"),
    ("de", "Deutsch"),
    ("ja", "日本語"),
    ("zh-hans", "简体中文"),
    ("ar", "العربية"),
]
LANGUAGE_COOKIE_NAME = "midnight_language"
TIME_ZONE = "UTC"
# Zones come from the tzdata package, since the system's own are often older than a browser's.
zoneinfo.reset_tzpath([])

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "filters": {"outages": {"()": "midnight.logs.Outages"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["outages"]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # Skip 404 warnings, and drop Django's own console handler, which would print everything twice.
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        # Skip malformed requests, with which a stranger could fill the disk.
        "django.security": {"level": "CRITICAL"},
        # It warns of every try during an outage, which the failed queries report already.
        "psycopg.pool": {"level": "ERROR"},
    },
}
