import os
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from tienlen.proxies import behind_proxies

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tienlen.settings")

application: WSGIApplication = get_wsgi_application()
if settings.TRUSTED_PROXIES:
    application = behind_proxies(application, settings.TRUSTED_PROXIES)
