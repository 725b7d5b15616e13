"""Why a certificate was refused, in fixed words. Its own error may quote what was sent."""

import re
from typing import Final

from snaps_rt.certificates.files import NOT_AN_OBJECT, UNCLOSED_ARRAY, UNCLOSED_OBJECT
from snaps_rt.certificates.schema import TOO_LONG
from snaps_rt.commands import Receipt

ON_KAFKA: Final = "Refused on Kafka"
_CONFLICT: Final = "Conflicts with a stored certificate"
_OTHER: Final = "Unreadable in some other way"

_BROKEN: Final = "|".join(map(re.escape, (NOT_AN_OBJECT, UNCLOSED_OBJECT, UNCLOSED_ARRAY)))
# Each is matched at the start of the error, ahead of anything that it quotes. The first one wins.
_PATTERNS: Final = {
    "Not valid JSON": f"JSON is malformed|Input data was truncated|the text is not UTF-8|{_BROKEN}",
    "Too long": f"{re.escape(TOO_LONG)}|Expected `str` of length",
    "An unknown field": "Object contains unknown field",
    "A required field is missing": r"Object missing required field|`[\w.]+` is required",
    "A value that is not allowed": r"Expected `|`[\w.]+` cannot be |`id` must|the last `revision`",
    "A field that does not belong there": r"`[\w.]+` (belongs|\w+ does not belong|is not a role)",
    "Beyond the sender's rights": "with this token|`erase` cannot be undone",
}
_REASONS: Final = {
    reason: re.compile(rf"(line \d+: )?({pattern})") for reason, pattern in _PATTERNS.items()
}


def reason_for(refusal: Receipt) -> str:
    if refusal.status == "conflict":
        return _CONFLICT
    error = refusal.errors[0]
    return next((reason for reason, pattern in _REASONS.items() if pattern.match(error)), _OTHER)
