"""Keeps children's names and sign-in tokens out of the logs."""

import logging
import traceback
from typing import Any

from django.db import InterfaceError, OperationalError
from kombu.exceptions import OperationalError as BrokerError
from redis.exceptions import ConnectionError as RedisConnectionError

# These describe the machine. Any other error's text may quote the data that caused it.
QUOTABLE = (OperationalError, InterfaceError, OSError, BrokerError, RedisConnectionError)


class DiscreetFormatter(logging.Formatter):
    """Logs a request by its route's pattern, and an error by its type and its stack."""

    def format(self, record: logging.LogRecord) -> str:
        copy = logging.makeLogRecord(record.__dict__)
        copy.exc_text = None
        if request := getattr(record, "request", None):
            match = getattr(request, "resolver_match", None)
            route = f"/{match.route}" if match else "an unknown route"
            copy.msg, copy.args = f"{getattr(record, 'status_code', 'Error')} on {route}", ()
        elif record.name == "celery.app.trace" and isinstance(record.args, dict):
            copy.msg, copy.args = f"Task {record.args.get('name')} failed", ()
        return super().format(copy)

    def formatException(self, exc_info: Any) -> str:  # noqa: N802
        error = exc_info[1]
        detail = f": {error}" if isinstance(error, QUOTABLE) else ""
        return "".join(traceback.format_tb(exc_info[2])) + type(error).__name__ + detail
