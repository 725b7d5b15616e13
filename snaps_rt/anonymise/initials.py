"""A secret alphabet for initials, so that "J." still fits whatever John and James become."""

from collections import Counter
from collections.abc import Iterable
from random import Random
from string import ascii_lowercase
from typing import Final

_CHOICES: Final = 8


def secret_alphabet(source: Iterable[str], public: Iterable[str], random: Random) -> dict[str, str]:
    """No letter stands for itself. One that starts many words gets one that starts many names."""
    demand, supply = (Counter(word[0] for word in words) for words in (source, public))
    letters = sorted(ascii_lowercase, key=demand.__getitem__, reverse=True)
    while True:
        unused = sorted(ascii_lowercase, key=supply.__getitem__, reverse=True)
        alphabet = {
            letter: unused.pop(random.randrange(min(_CHOICES, len(unused)))) for letter in letters
        }
        if all(letter != other for letter, other in alphabet.items()):
            return alphabet
