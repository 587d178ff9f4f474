"""Settings come from the environment: docs/server.md lists them."""

import hashlib
import os
from pathlib import Path
from urllib.parse import urlsplit

from tienlen import data_folder, databases, environment

PACKAGE_DIR = Path(__file__).resolve().parent
DATA_DIR = data_folder.prepare(data_folder.default())

SECRET_KEY = os.environ.get("TIENLEN_SECRET_KEY") or data_folder.secret_key(DATA_DIR)
DEBUG = os.environ.get("TIENLEN_DEBUG") == "1"
PUBLIC_URL = environment.public_url()
"""The address that goes into QR codes, where it is not the one in the organiser's browser."""
LAN_PORT = int(os.environ.get("TIENLEN_LAN_PORT") or 0)
"""Set by `serve --lan`, after which QR codes follow this computer's address."""
_public = urlsplit(PUBLIC_URL)
_hosts = [_public.hostname or "", *os.environ.get("TIENLEN_HOSTS", "").split(",")]
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *filter(None, map(str.strip, _hosts))]

TRUSTED_PROXIES = ""
"""Whose X-Forwarded-For and X-Forwarded-Proto are believed."""
if _public.scheme == "https":
    TRUSTED_PROXIES = os.environ.get("TIENLEN_PROXIES", "127.0.0.1,::1")
    CSRF_TRUSTED_ORIGINS = [f"https://{_public.netloc}"]
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = _public.netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    # Browsers ignore this header over plain HTTP, and fill the console with warnings about it.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_filters",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
    "replays",
    "tournaments",
    "tienlen",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "tienlen.middleware.content_security_policy",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "tienlen.middleware.refuse_large_requests",
    "tienlen.repeats.middleware.OncePerForm",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "tienlen.middleware.SignInRequired",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "tienlen.urls"
WSGI_APPLICATION = "tienlen.wsgi.application"

_in_wheel = PACKAGE_DIR / "templates"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_in_wheel if _in_wheel.is_dir() else PACKAGE_DIR.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "tournaments.templatetags.club",
            ],
            "context_processors": [
                "django.template.context_processors.i18n",
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "tournaments.accounts.club.club_context",
            ],
        },
    }
]
FORM_RENDERER = "tienlen.rendering.Forms"

DATABASES = {"default": databases.configured(os.environ.get("DATABASE_URL"), DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

_queue_file = f"mending+sqlite:///{DATA_DIR / 'queue.sqlite3'}"
CELERY_BROKER_URL = os.environ.get("CELERY_BROKER_URL") or _queue_file
if CELERY_BROKER_URL.startswith("redis"):
    CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_timeout": 5, "socket_connect_timeout": 5}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False

AUTH_USER_MODEL = "tournaments.Official"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
# Cookies ignore the port, so two clubs on one laptop would overwrite each other's.
_club = hashlib.sha256(SECRET_KEY.encode()).hexdigest()[:6]
SESSION_COOKIE_NAME = f"tienlen-{_club}"
CSRF_COOKIE_NAME = f"csrftoken-{_club}"
MESSAGE_COOKIE_NAME = f"messages-{_club}"
MESSAGE_STORAGE = "tienlen.message_storage.Storage"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60
# A private link is a path, so no referrer carries one, even within the site.
SECURE_REFERRER_POLICY = "strict-origin"
# Framing is left to X-Frame-Options, from which the embeddable viewer is exempt.
CONTENT_SECURITY_POLICY = [
    "default-src 'self'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
]
DATA_UPLOAD_MAX_MEMORY_SIZE = 5 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 50_000
DATA_UPLOAD_MAX_NUMBER_FILES = 10

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["tournaments.accounts.authentication.BearerToken"],
    "DEFAULT_PERMISSION_CLASSES": ["tournaments.accounts.authentication.ByRole"],
    "DEFAULT_PARSER_CLASSES": ["tournaments.common.api.transport.JSONParser"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "tournaments.common.api.transport.AlwaysJSON",
    "DEFAULT_PAGINATION_CLASS": "tournaments.common.api.transport.Pages",
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "EXCEPTION_HANDLER": "tournaments.api.errors.as_response",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "tienlen",
    "DESCRIPTION": "Keep score at Tiến Lên. `tienlen token` prints a token for the Authorize box.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": ["tournaments.api.reference.with_errors"],
    # Whoever deploys the site can do nothing about its schema.
    "ENABLE_DJANGO_DEPLOY_CHECK": False,
}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("vi", "Tiếng Việt")]
LANGUAGE_COOKIE_AGE = 400 * 24 * 60 * 60
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
FORMAT_MODULE_PATH = "tienlen.formats"
TIME_ZONE = environment.time_zone()

# The address changes with the files, so a phone can keep them for good, and there is no build step.
_static = b"".join(f.read_bytes() for f in sorted((PACKAGE_DIR / "static").rglob("*.*")))
STATIC_URL = f"/static/{hashlib.sha256(_static).hexdigest()[:10]}/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0 if DEBUG else 365 * 24 * 60 * 60

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "tienlen.logs.DiscreetFormatter"}},
    "handlers": {"terminal": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["terminal"], "level": "WARNING"},
    # Naming a logger takes away its own handlers, which would print private links.
    "loggers": {
        "_granian": {"level": "ERROR", "propagate": True},
        "django": {"level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "django.server": {"level": "INFO", "propagate": True},
    },
}
