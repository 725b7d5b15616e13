"""The truth about the written certificates, under their new ids and with new person numbers."""

from collections.abc import Iterator, Mapping

import numpy as np

from snaps_rt.evaluate.truth import COLUMNS, Truth
from snaps_rt.linking.mention import ROLE_NAMES


def truth_lines(truth: Truth, new_ids: Mapping[str, str]) -> Iterator[bytes]:
    """Rows follow the new ids and people are numbered as they appear, so no old order shows."""
    yield ",".join(COLUMNS).encode() + b"\n"
    renamed = [new_ids.get(key, "") for key in truth.certificate_ids]
    ranks = np.argsort(np.argsort(renamed))
    order = np.argsort(ranks[truth.certificate], kind="stable")
    columns = (column[order].tolist() for column in (truth.certificate, truth.role, truth.person))
    numbers: dict[int, int] = {}
    for certificate, role, person in zip(*columns, strict=True):
        if key := renamed[certificate]:
            number = numbers.setdefault(person, len(numbers) + 1)
            yield f"{key},{ROLE_NAMES[role]},{number}\n".encode()
