"""Which attributes a large block is sorted by: equation 2 of the NAB paper."""

from collections import Counter
from math import sqrt


def attribute_order(records: list[list[str]], alpha: float) -> list[int]:
    """Attribute positions, the one that best divides these records first."""
    weights = [key_weight(list(values), alpha) for values in zip(*records, strict=True)]
    return sorted(range(len(weights)), key=lambda position: -weights[position])


def key_weight(values: list[str], alpha: float) -> float:
    """High for many distinct values, evenly spread.

    As printed, the equation adds the counts' deviation, which would favour skew and is undefined
    for equal counts. The paper's text asks for evenness, so that is what is added here.
    """
    counts = list(Counter(values).values())
    # In whole numbers up to the root, so that every machine sorts alike.
    spread = len(counts) * sum([count * count for count in counts]) - len(values) ** 2
    evenness = 1 - 2 * sqrt(spread) / len(counts) / max(counts) if len(counts) > 1 else 0.0
    return alpha * len(counts) / len(values) + (1 - alpha) * evenness
