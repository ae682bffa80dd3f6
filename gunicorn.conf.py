# gunicorn finds this file by itself; the settings live in the package so that a wheel has them.
from webapp.server.config import *  # noqa: F403
