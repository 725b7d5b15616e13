"""Gives each source word a pseudonym that stands to the others as the word did."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Set
from itertools import chain, islice
from random import Random
from typing import Final

from snaps_rt.anonymise.clusters import Member
from snaps_rt.anonymise.coining import blends, variant
from snaps_rt.anonymise.neighbours import Neighbours, Relation, are_alike, edits, relation
from snaps_rt.anonymise.pool import Pool
from snaps_rt.anonymise.public import PublicNames
from snaps_rt.certificates.names import read_forenames, read_surnames
from snaps_rt.certificates.words import UNREAD
from snaps_rt.linking.compare_names import name_likeness
from snaps_rt.linking.lexicon import LISTED_FROM

# The best of a secret few, since the best of all would be the same under every secret.
CHOICES: Final = 12
_VARIANT_CHOICES: Final = 4
GUESSES: Final = 40  # at a coined variant, before a looser tie is accepted


class Pseudonyms:
    """`taboo` holds every word of the source. `initial_of` may fix a cluster's first letter."""

    def __init__(
        self,
        members: Mapping[str, Member],
        public: PublicNames,
        taboo: Set[str],
        random: Random,
        initial_of: Callable[[str], str] = lambda word: "",
    ) -> None:
        self._members = members
        self._taboo = taboo
        self._random = random
        self._initial_of = initial_of
        self._pools = {pool: Pool(names, random) for pool, names in public.items()}
        self._owners: dict[str, Member] = {}
        self._given = Neighbours()
        self.of: dict[str, str] = {}
        for member in members.values():
            name = self._as_variant(member) or self._as_head(member)
            self.of[member.word], self._owners[name] = name, member
            if not member.is_slip:
                self._given.add(name)

    def _as_head(self, member: Member) -> str:
        """The public name whose own cluster best fits this one."""
        pool, initial = self._pools[member.pool], self._initial_of(member.word)
        needed = Counter(member.ties_of_children)
        drawn = (name for name in pool.draw(initial) if self._may_head(name, member))
        choices = list(islice(drawn, CHOICES if needed else 1))
        if not choices:
            coined = blends(pool.names, initial, self._random)
            return next(name for name in coined if self._may_head(name, member))
        if len(choices) > 1:
            choices.sort(key=lambda name: self._unmet(needed, name, pool))
        pool.put_back(choices[1:], initial)
        return choices[0]

    def _unmet(self, needed: Counter[Relation], name: str, pool: Pool) -> int:
        cluster = pool.cluster_of(name)
        return sum(
            max(count - sum(map(self._is_free, cluster.get(tie, ()))), 0)
            for tie, count in needed.items()
        )

    def _as_variant(self, member: Member) -> str | None:
        if not member.parent or not member.tie:
            return None
        best, least = None, 0
        for name in islice(self._variants(member, member.parent, member.tie), _VARIANT_CHOICES):
            distortion = (
                0
                if member.count < LISTED_FROM or member.is_slip
                else self._distortion(name, member)
            )
            if best is None or distortion < least:
                best, least = name, distortion
            if not distortion:
                break
        return best

    def _variants(self, member: Member, parent: Member, tie: Relation) -> Iterator[str]:
        """Public names and then coined ones with the same tie; failing that, with a looser one."""
        stem, unread = self.of[parent.word], member.word.count(UNREAD)
        listed = () if member.is_slip else self._pools[member.pool].cluster_of(stem).get(tie, ())
        coined = (variant(stem, tie, unread, self._random) for _ in range(GUESSES))
        others: dict[str, None] = {}
        found = False
        for name in chain(listed, coined):
            if name in others or not self._is_free(name):
                continue
            if edits(name, stem) != tie.edits or relation(name, stem) != tie:
                others[name] = None
            elif self._may_join(name, member):
                found = True
                yield name
        if not found:
            for name in sorted(others, key=lambda name: abs(edits(name, stem) - tie.edits)):
                if are_alike(name, stem) and self._may_join(name, member):
                    yield name

    def _distortion(self, name: str, member: Member) -> int:
        """How many uses of its commoner kin would be more or less like it than they were."""
        return sum(
            other.count
            for other in member.commoner_kin
            if name_likeness(name, self.of[other.word]) != name_likeness(member.word, other.word)
        )

    def _may_head(self, name: str, member: Member) -> bool:
        return self._hides(name, member) and not any(self._given.alike(name))

    def _may_join(self, name: str, member: Member) -> bool:
        if not self._hides(name, member):
            return False
        if member.is_slip:
            return True
        head = member.head
        return not any(
            are_alike(name, other)
            for other in self._given.candidates(name)
            if (owner := self._owners[other]).head is not head and owner not in member.commoner_kin
        )

    def _hides(self, name: str, member: Member) -> bool:
        """Smyth would be no disguise for Smith. And the linker must read it as it is written."""
        written = name.capitalize()
        return (
            self._is_free(name)
            and not are_alike(name, member.word)
            and read_forenames(written) == read_surnames(written) == (name,)
        )

    def _is_free(self, name: str) -> bool:
        parts = name.split(UNREAD)
        return (
            len(name) - len(parts) >= 2
            and name not in self._owners
            and name not in self._members
            and not any(part in self._taboo or part in self._members for part in parts)
        )
