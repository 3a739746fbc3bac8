"""Messages and progress, which go to standard error so that results can be piped."""

import re
import sys

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def harmless(text: str) -> str:
    """Users' text without the control codes that would steer a terminal."""
    return _CONTROL.sub("\ufffd", text)


def say(text: str = "") -> None:
    print(harmless(text), file=sys.stderr, flush=True)
