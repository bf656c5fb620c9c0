"""Django's settings. What an administrator can change is listed in docs/settings.md."""

import os
import platform
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from django.utils.functional import SimpleLazyObject
from platformdirs import user_data_path

from classroom.site import environment, school_sign_in, secret

PACKAGE = Path(__file__).resolve().parent

# --- This installation ---

DATA = environment.folder("SUMTILES_DATA", user_data_path("sumtiles", appauthor=False))
PUBLIC_URL = environment.public_url("SUMTILES_PUBLIC_URL")
OPEN_SIGN_UP = environment.flag("SUMTILES_OPEN_SIGN_UP")
PLAY_NOW = environment.flag("SUMTILES_PLAY_NOW", default=not PUBLIC_URL)
BACKUP_FOLDER = environment.folder("SUMTILES_BACKUP_FOLDER", DATA / "backups")
BACKUP_DAYS = environment.number("SUMTILES_BACKUP_DAYS", 14, least=1, most=365)
TRUSTED_PROXIES = environment.networks("SUMTILES_TRUSTED_PROXIES", "127.0.0.1,::1")
SEARCH_PROCESSES = environment.number(
    "SUMTILES_SEARCH_PROCESSES", min(os.cpu_count() or 2, 4), least=1, most=64
)
DEBUG = environment.flag("SUMTILES_DEBUG")

GIVEN_SECRET_KEY = environment.text("SUMTILES_SECRET_KEY")
if 0 < len(GIVEN_SECRET_KEY) < secret.SHORTEST:
    environment.refuse("SUMTILES_SECRET_KEY", f"Use at least {secret.SHORTEST} characters.")
# Lazy, so that commands which need no data folder never touch it.
SECRET_KEY: Any = GIVEN_SECRET_KEY or SimpleLazyObject(lambda: secret.read_or_create(DATA))

# --- Database, channel layer and broker ---

_postgresql = environment.postgresql("DATABASE_URL")
REDIS_URL = environment.redis_url("REDIS_URL")
if REDIS_URL and not _postgresql:
    raise ImproperlyConfigured(
        "REDIS_URL is set without DATABASE_URL. Processes that share Redis must share a"
        " PostgreSQL database too: set both, or neither."
    )
# Without Redis, `sumtiles serve` runs the worker and beat itself, and runs alone.
EMBEDDED = not REDIS_URL

DATABASES: dict[str, dict[str, Any]]
if _postgresql:
    _pool_size = environment.number("SUMTILES_DATABASE_CONNECTIONS", 20, least=12, most=500)
    _pool: dict[str, Any] = {"min_size": 2, "max_size": _pool_size, "timeout": 10}
    # The pool doubles its pause between tries. Starting afresh keeps it short in a long outage.
    _pool |= {"reconnect_timeout": 5, "reconnect_failed": lambda pool: pool.check()}
    # Only the queries of classroom.common.statements can be prepared.
    _defaults = {"connect_timeout": 5, "prepare_threshold": 1}
    _options = {**_defaults, **_postgresql.get("OPTIONS", {}), "pool": _pool}
    # By this name `restore` sees the processes that are still running.
    _options["application_name"] = f"sumtiles {os.getpid()} {platform.node()}"
    DATABASES = {
        "default": {**_postgresql, "ENGINE": "classroom.site.postgresql", "OPTIONS": _options}
    }
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA / "sumtiles.sqlite3",
            "CONN_MAX_AGE": None,  # a new connection first reads the whole schema
            "OPTIONS": {
                # Writers queue up at BEGIN instead of failing halfway with "locked".
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                # Enough for a move. Each thread would slowly gather 128, most of them used once.
                "cached_statements": 40,
                # An acknowledged move survives a flat battery; an erased name is overwritten.
                "init_command": (
                    "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON"
                ),
            },
        }
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CHANNEL_LAYERS: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "classroom.site.layers.MemoryLayer"}
    if EMBEDDED
    else {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL]},
    }
}

CELERY_BROKER_URL = REDIS_URL or "memory://localhost"
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"polling_interval": 0.05}
    if EMBEDDED
    # Tasks are sent by the threads that store moves, which a Redis that is down or silent would
    # otherwise hold. Workers reconnect by their own rules.
    else {"max_retries": 0, "socket_timeout": 2, "socket_connect_timeout": 2}
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_TASK_ROUTES = ("classroom.common.jobs.route",)
CELERY_TASK_IGNORE_RESULT = True
# A request never waits for a broker that is down: the sweeps find the work in the database.
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
# Celery closes the connection around every task, which is cheap only with PostgreSQL's pool.
CELERY_DB_REUSE_MAX = None if _postgresql else 1000

# --- The application ---

INSTALLED_APPS = [
    "classroom.site",
    "classroom.privacy",
    "classroom.reports",
    "classroom.assignments",
    "classroom.rounds",
    "games.visitors",
    "puzzles",
    "games.class_game",
    "games.matches",
    "games.board",
    "classroom.skills",
    "classroom.openid",
    "classroom.rosters",
    "classroom.kit",
    "classroom.common",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "classroom.site.middleware.protect_pages",
    "classroom.site.once.run_forms_once",
    "classroom.site.sessions.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "classroom.rosters.middleware.VisitorMiddleware",
]

ROOT_URLCONF = "classroom.site.urls"
CSRF_FAILURE_VIEW = "classroom.site.views.stale_form"

# A wheel carries the top-level templates/ folder inside this package.
_templates = PACKAGE / "packaged_templates"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_templates if _templates.is_dir() else PACKAGE.parents[1] / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["classroom.kit.form_tokens"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "classroom.kit.forms.FormRenderer"
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"

# Decides whether a child may work on a puzzle set. The puzzles cannot import the assignments.
PUZZLE_SET_GATE = "classroom.assignments.selectors.work.check_set_is_open"

STATIC_URL = "/static/"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "classroom.site.assets.VersionedStorage"},
}

# --- People ---

AUTH_USER_MODEL = "rosters.User"
LOGIN_URL = "rosters:welcome"
OPENID = school_sign_in.provider(PUBLIC_URL)
PASSWORD_HASHERS = ["classroom.site.hashers.ClassroomArgon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]

LANGUAGES = [("en", "English"), ("es", "Español"), ("bg", "Български")]
LANGUAGE_CODE = environment.choice("SUMTILES_LANGUAGE", "en", dict(LANGUAGES))
LOCALE_PATHS = [PACKAGE / "locale"]
FORMAT_MODULE_PATH = "classroom.site.formats"
TIME_ZONE = "UTC"
USE_TZ = True

_mail = environment.mail("SUMTILES_MAIL_URL")
MAIL_IS_SET_UP = bool(_mail)
EMAIL_BACKEND = "classroom.site.mail.EmailBackend"
EMAIL_HOST = _mail.get("EMAIL_HOST", "")
EMAIL_USE_TLS = _mail.get("EMAIL_USE_TLS", False)
EMAIL_USE_SSL = _mail.get("EMAIL_USE_SSL", False)
EMAIL_PORT = _mail.get("EMAIL_PORT") or (465 if EMAIL_USE_SSL else 587 if EMAIL_USE_TLS else 25)
EMAIL_HOST_USER = _mail.get("EMAIL_HOST_USER", "")
EMAIL_HOST_PASSWORD = _mail.get("EMAIL_HOST_PASSWORD", "")
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environment.text("SUMTILES_MAIL_FROM")
if MAIL_IS_SET_UP and "@" not in DEFAULT_FROM_EMAIL:
    environment.refuse("SUMTILES_MAIL_FROM", "Mail needs a sender, like sumtiles@school.example")

# --- Security ---

_https = PUBLIC_URL.startswith("https:")
# A laptop's address changes with the room, so any name may reach it. Mailed links never
# take their host from a request: see classroom.common.address.
ALLOWED_HOSTS = [urlsplit(PUBLIC_URL).hostname, "localhost", "127.0.0.1"] if _https else ["*"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = SECURE_SSL_REDIRECT = _https
SECURE_REDIRECT_EXEMPT = [r"^health$", r"^ready$"]
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if _https else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _https
# Browsers ignore this header over plain HTTP, with a console error.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _https else None

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "discreet": {
            "()": "classroom.site.logs.DiscreetFormatter",
            "fmt": "%(asctime)s %(levelname)s %(name)s %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
