"""Settings. None needs setting; docs/running.md lists what the environment can change."""

from pathlib import Path

import environ
from csp.constants import NONE, SELF
from platformdirs import user_data_path

from midnight import data
from moderation.settings import *  # noqa: F403

env = environ.Env()

PACKAGE_DIR = Path(__file__).resolve().parent
DATA_DIR = Path(env.str("MIDNIGHT_DATA", "") or user_data_path("midnight")).expanduser().absolute()

DEBUG = env.bool("MIDNIGHT_DEBUG", False)
SECRET_KEY = data.read_key(DATA_DIR)
# Guests come by whatever name or address reaches the machine. Forms and sockets are guarded by
# comparing their origin with the host that they were sent to.
ALLOWED_HOSTS = ["*"]
# Where guests on the same Wi-Fi find the site. `serve --lan` sets it.
PARTY_ORIGIN = ""

INSTALLED_APPS = [
    "midnight",
    "moderation",
    "dealer",
    "coach",
    "tables",
    "axes",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "servestatic",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "tables.identity.PlayerCookieMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "midnight.urls"
ASGI_APPLICATION = "midnight.asgi.application"
CSRF_FAILURE_VIEW = "midnight.errors.csrf_failure"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [PACKAGE_DIR.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["tables.templatetags.pieces"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "midnight.sqlite3",
        "OPTIONS": {
            # Taking the write lock first means that two moves queue, where they would deadlock.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}

STATIC_URL = "/static/"
SERVESTATIC_USE_FINDERS = True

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
SECURE_CROSS_ORIGIN_OPENER_POLICY = None
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # A mistyped code is not news, and Django's own console handler would print everything twice.
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        # Nor is a garbled request, with which a stranger could fill the disk.
        "django.security": {"level": "CRITICAL"},
    },
}
