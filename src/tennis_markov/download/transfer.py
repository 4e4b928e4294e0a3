"""Get a file's bytes from a URL or a folder. Requests knows the conventions for proxies."""

import os
import time
from pathlib import Path

lazy import requests
lazy from urllib3 import Retry

_PROBE_SECONDS, _CONNECT_SECONDS, _READ_SECONDS = 3, 10, 30
_PASSING_FAULTS = (429, *range(500, 600))
_LONGEST_WAIT_SECONDS = 120
_WAITS_AFTER_A_CUT = (1, 2, 4)


class UnreachableError(OSError):
    """The host itself failed, so its other files are not worth asking for."""


def answers(where: str) -> bool:
    """Whether the source offers this file, judged by a short request."""
    if "://" not in where:
        return Path(where).is_file()
    try:
        with _session(patient=False) as session:
            _open(session, where, _PROBE_SECONDS).close()
    except OSError:
        return False
    return True


def get(where: str) -> bytes:
    if "://" not in where:
        return Path(where).read_bytes()
    waits = iter(_WAITS_AFTER_A_CUT)
    with _session(patient=True) as session:
        while True:
            response = _open(session, where, (_CONNECT_SECONDS, _READ_SECONDS))
            try:
                return response.content
            except OSError as error:
                if (wait := next(waits, None)) is None:
                    raise UnreachableError("the reply was cut short") from error
                time.sleep(wait)


def _open(session: requests.Session, url: str, timeout: int | tuple[int, int]) -> requests.Response:
    """A good reply, whose body is still to be read."""
    try:
        response = session.get(url, timeout=timeout, stream=True)
    except (OSError, ValueError) as error:
        cause = error.args[0] if error.args else error
        raise UnreachableError(str(getattr(cause, "reason", error))) from error
    if response.status_code != 200:
        raise OSError(f"the host answered {response.status_code} {response.reason}")
    return response


def _session(patient: bool) -> requests.Session:
    retries = Retry(
        total=6,
        connect=2 if patient else 0,
        read=4 if patient else 0,
        status=5 if patient else 2,
        other=0,
        status_forcelist=_PASSING_FAULTS,
        backoff_factor=0.3,
        retry_after_max=_LONGEST_WAIT_SECONDS,
    )
    session = requests.Session()
    for scheme in ("http://", "https://"):
        session.mount(scheme, requests.adapters.HTTPAdapter(max_retries=retries))
    # Requests reads its own variables for certificates, which come first, but not OpenSSL's.
    session.verify = os.environ.get("SSL_CERT_FILE") or os.environ.get("SSL_CERT_DIR") or True
    return session
