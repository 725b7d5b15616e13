"""What a pedigree needs to know of people, so that a case can lay its own over a store's."""

from typing import Literal, NamedTuple, Protocol

from snaps_rt.pedigree.views import Event, Particulars, WeakLink

Care = Literal["adoptive", "step"]


class Birthday(NamedTuple):
    day: int  # the likeliest, as `date.toordinal`; 0 if there is no telling
    is_exact: bool  # twins are told only by exact days


class Union(NamedTuple):
    is_marriage: bool
    wedding: Event | None


class Fostering(NamedTuple):
    """An adoptive or step parent, and their child."""

    parent: int
    child: int
    care: Care


class Graph(Protocol):
    """People go by today's ids, and 0 is nobody. Callers do not alter what they are given."""

    def particulars(self, person: int) -> Particulars: ...

    def birthday(self, person: int) -> Birthday: ...

    def parents(self, person: int) -> tuple[int, int]:
        """The biological father and mother."""

    def children(self, person: int) -> list[int]:
        """Exactly those whose `parents` include this person, in any order."""

    def named_children(self, person: int) -> list[int]:
        """`children` and perhaps a few more, found without reading any of them."""

    def partners(self, person: int) -> list[int]:
        """Spouses, and anyone named as the other parent of a child; the earliest first."""

    def union(self, one: int, other: int) -> Union:
        """Of two partners."""

    def fosterings(self, person: int) -> list[Fostering]:
        """Those in which this person is the parent or the child."""

    def cohesion(self, person: int) -> float:
        """As in their `particulars`, but without reading any certificate."""

    def weakest_link(self, person: int, one: int, other: int) -> WeakLink | None:
        """The weakest link needed to hold that one person is the near relative of two others.

        In place of a relative, 0 stands for the bulk of the person's certificates, and the
        person's own id for their death certificate. None if no link is needed, or if a tie was
        made by hand.
        """
