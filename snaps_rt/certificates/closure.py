"""Whether a certificate is old enough for the public to see."""

from collections.abc import Mapping
from datetime import date

from snaps_rt.certificates.dates import read_date
from snaps_rt.certificates.schema import Certificate


def is_open(certificate: Certificate, closed_years: Mapping[str, int], today: date) -> bool:
    """It goes by the latest day that the event or its registration could be. Undated is closed."""
    dates = [read_date(str(text)) for text in (certificate.date, certificate.registered) if text]
    last = max((read.last for read in dates if read), default=0)
    if not last or not certificate.kind:
        return False
    day = date.fromordinal(min(last, today.toordinal()))
    anniversary = day.year + closed_years[certificate.kind], day.month, day.day
    return anniversary <= (today.year, today.month, today.day)
