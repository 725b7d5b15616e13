"""A certificate, read into mentions."""

from typing import Final

from snaps_rt.certificates.particulars import read_address, read_sex, read_status
from snaps_rt.certificates.schema import Certificate, Party, Text
from snaps_rt.certificates.words import fold
from snaps_rt.linking import dating
from snaps_rt.linking.lexicon import Lexicon
from snaps_rt.linking.mention import (
    ALIVE,
    BABY,
    BIRTH,
    DEAD,
    DEATH,
    DECEASED,
    DIVORCED,
    FEMALE,
    KINDS,
    MALE,
    MARRIAGE,
    MARRIED,
    NEWLYWED,
    PARENT,
    ROLE_CODES,
    ROLE_NAMES,
    SINGLE,
    SPOUSE,
    WIDOWED,
    Mention,
    pack_address,
)
from snaps_rt.linking.naming import Namer
from snaps_rt.linking.vocabulary import COHORT, Vocabulary

CHILDHOOD: Final = 15 * dating.YEAR

# Role -> its part, the sex it implies, and the principals whose parent or spouse it may be.
_ROLES: Final[dict[str, tuple[int, int, tuple[str, ...]]]] = {
    "child": (BABY, 0, ()),
    "deceased": (DECEASED, 0, ()),
    "groom": (NEWLYWED, MALE, ()),
    "bride": (NEWLYWED, FEMALE, ("groom",)),
    "father": (PARENT, MALE, ("child", "deceased")),
    "mother": (PARENT, FEMALE, ("child", "deceased")),
    "groom_father": (PARENT, MALE, ("groom",)),
    "groom_mother": (PARENT, FEMALE, ("groom",)),
    "bride_father": (PARENT, MALE, ("bride",)),
    "bride_mother": (PARENT, FEMALE, ("bride",)),
    "spouse": (SPOUSE, 0, ("deceased",)),
    "spouse_2": (SPOUSE, 0, ("deceased",)),
    "spouse_3": (SPOUSE, 0, ("deceased",)),
    "groom_former_spouse": (SPOUSE, FEMALE, ("groom",)),
    "bride_former_spouse": (SPOUSE, MALE, ("bride",)),
}
_FATHER_BESIDE: Final = {role: role.replace("mother", "father") for role in ROLE_NAMES}
_SEXES: Final = {"male": MALE, "female": FEMALE, None: 0}
_STATUSES: Final = {
    "single": SINGLE,
    "married": MARRIED,
    "widowed": WIDOWED,
    "divorced": DIVORCED,
    None: 0,
}


def implied_sex(role: str) -> int:
    """0 if the role implies none."""
    return _ROLES[role][1]


class Reading:
    """One pass over one certificate. `step` is 1 to count its values, 0 not to, -1 to uncount.

    Words are counted as written, so that uncounting is exact however their repairs have changed.
    """

    def __init__(self, vocabulary: Vocabulary, namer: Namer, step: int) -> None:
        self._vocabulary = vocabulary
        self._namer = namer
        self._step = step
        self._by_role: dict[str, Mention] = {}
        self.warnings: list[str] = []

    def mentions(
        self,
        certificate: Certificate,
        parties: dict[str, Party],
        command: int,
        numbers: dict[str, int],
    ) -> list[Mention]:
        kind = KINDS.index(certificate.kind)
        date = dating.checked_date(certificate.date, "date", self.warnings)
        first, last = dating.event_span(certificate, date, self.warnings)
        place = self._code(self._vocabulary.places, certificate.place)
        rite = bool(certificate.event) and certificate.event != "stillbirth"
        wives_to_tell: list[Mention] = []
        for role, party in parties.items():
            part, side, _ = _ROLES[role]
            mention = Mention()
            mention.number, mention.certificate, mention.kind = numbers[role], command, kind
            mention.role, mention.part, mention.side = ROLE_CODES[role], part, side
            mention.rite, mention.first, mention.last, mention.place = rite, first, last, place
            self._by_role[role] = mention
            if not self._describe(mention, party, role):
                wives_to_tell.append(mention)
        mentions = list(self._by_role.values())
        if kind != MARRIAGE:
            self._settle_sides(mentions)
        self._house(mentions[0], certificate.address, parties)
        if kind == MARRIAGE:
            mentions[0].away = mentions[1].away = True  # they are about to move
        self._relate(parties)
        self._settle_surnames(mentions, wives_to_tell)
        if kind == MARRIAGE:
            mentions[0].wedding = mentions[1].wedding = dating.wedding_digits(date)
        elif certificate.parents_marriage:
            self._wed_parents(mentions, certificate.parents_marriage.date)
        return mentions

    def _describe(self, mention: Mention, party: Party, role: str) -> bool:
        """Fill in what the party's own fields say. True if they give a maiden surname."""
        mention.sex = (_SEXES[read_sex(str(party.sex))] if party.sex else 0) or mention.side
        if mention.part == SPOUSE and not mention.sex:
            mention.sex = _opposite(self._by_role["deceased"].sex)
        if party.marital_status:
            mention.status = _STATUSES[read_status(str(party.marital_status))]
        mention.trade = self._code(self._vocabulary.trades, party.occupation)
        dating.date_birth(mention, party, role, self.warnings)
        if party.deceased is True and mention.part > NEWLYWED:
            mention.life = DEAD
        elif party.deceased is False or mention.part <= NEWLYWED or mention.kind == BIRTH:
            mention.life = ALIVE
        return self._namer.name(mention, party, self._step)

    def _settle_sides(self, mentions: list[Mention]) -> None:
        """Who is husband and who wife on a death, where the stated sex may be absent or wrong."""
        principal, maleness = mentions[0], self._namer.maleness
        spouses = [mention for mention in mentions if mention.part == SPOUSE]
        votes = 2 * maleness(principal) + (3 if principal.sex == MALE else -3 * bool(principal.sex))
        for spouse in spouses:
            votes -= 2 * maleness(spouse)
        principal.side = MALE if votes > 0 else FEMALE if votes < 0 else 0
        if spouses:
            stated, principal.side = principal.sex, principal.side or MALE
            for spouse in spouses:
                spouse.side = _opposite(principal.side)
                if spouse.sex == _opposite(stated):
                    spouse.sex = spouse.side if votes else 0
        if not principal.sex and votes:
            principal.sex = principal.side

    def _house(self, principal: Mention, address: Text, parties: dict[str, Party]) -> None:
        """Where each person lived. Parents and spouses are tentatively put with the principal."""
        shared = self._whereabouts(address, principal.place)
        is_child = principal.kind == BIRTH or (
            principal.born_first > 0 and principal.first - principal.born_last < CHILDHOOD
        )
        for role, mention in self._by_role.items():
            if own := parties[role].address:
                mention.home, mention.address = self._whereabouts(own, principal.place)
            elif mention.part <= NEWLYWED:
                mention.home = shared[0]
                mention.address = 0 if mention.kind == MARRIAGE else shared[1]
            else:
                relative = self._relative(role)
                mention.home, mention.address = relative.home, relative.address
                if mention.part == PARENT:
                    mention.away = not is_child
                else:
                    mention.away = relative.status != MARRIED

    def _relate(self, parties: dict[str, Party]) -> None:
        for role, mention in self._by_role.items():
            party = parties[role]
            if mention.part == PARENT:
                child = self._relative(role)
                if party.relation not in ("adoptive", "step"):
                    _parent(mention, child)
                father_role = _FATHER_BESIDE[role]
                if mention.side == FEMALE and father_role in parties:
                    self._pair(self._by_role[father_role], mention, parties)
            elif role == "bride" or mention.part == SPOUSE:
                self._pair(self._relative(role), mention, parties)

    def _pair(self, known: Mention, partner: Mention, parties: dict[str, Party]) -> None:
        known.partners += (partner.number,)
        partner.partners += (known.number,)
        partner.is_anchor = True
        dating.date_partner(partner, known)
        dating.date_partner(known, partner)
        era = known.era if partner.side == MALE else partner.era
        self._vocabulary.appearances.add(era // COHORT, self._step)
        if partner.part == SPOUSE and not partner.life and partner.number == known.partners[0]:
            if known.status == WIDOWED:
                partner.life = DEAD
            elif known.status == MARRIED and known.kind == DEATH and "spouse_2" not in parties:
                partner.life = ALIVE
        if partner.part != NEWLYWED and known.sex != partner.sex:
            wife, husband = (partner, known) if partner.sex == FEMALE else (known, partner)
            his, hers = parties[ROLE_NAMES[husband.role]], parties[ROLE_NAMES[wife.role]]
            self._namer.count_custom(wife.role, hers, his, self._step)

    def _settle_surnames(self, mentions: list[Mention], wives_to_tell: list[Mention]) -> None:
        by_number = {mention.number: mention for mention in mentions}
        for wife in wives_to_tell:
            if wife.side == FEMALE:
                husband = by_number[wife.partners[0]] if wife.partners else None
                self._namer.tell_married_name(wife, husband, by_number.get(wife.father))
        for mention in mentions:
            if mention.father:
                self._namer.share_surname(mention, by_number[mention.father])
            if mention.married_name and mention.partners and mention.part != NEWLYWED:
                husband = by_number[mention.partners[0]]
                if not husband.surname:
                    husband.surname = mention.married_name
                elif husband.surname != mention.married_name and not husband.alias:
                    husband.alias = mention.married_name
        for mention in mentions:
            if mention.child:
                mention.child_forename = by_number[mention.child].forename

    def _wed_parents(self, mentions: list[Mention], written: Text) -> None:
        date = dating.checked_date(written, "parents_marriage.date", self.warnings)
        for parent in mentions[1:]:
            parent.wedding = dating.wedding_digits(date)

    def _relative(self, role: str) -> Mention:
        roles = _ROLES[role][2]
        return self._by_role.get(roles[0]) or self._by_role[roles[-1]]

    def _whereabouts(self, text: Text, event_place: int) -> tuple[int, int]:
        """A place, and an address."""
        if not text:
            return event_place, 0
        vocabulary = self._vocabulary
        number, street, place_name = read_address(str(text))
        place = self._code(vocabulary.places, place_name) or event_place
        if not street:
            return place, 0
        address = pack_address(place, self._code(vocabulary.streets, street), number)
        vocabulary.addresses.add(address, self._step)
        return place, address

    def _code(self, lexicon: Lexicon, text: Text) -> int:
        folded = fold(str(text)) if text else ""
        return lexicon.see(folded, 0, self._step).standards[0] if folded else 0


def _parent(parent: Mention, child: Mention) -> None:
    parent.child = child.number
    if parent.side == MALE:
        child.father = parent.number
    else:
        child.mother = parent.number
    dating.date_parent(parent, child)


def _opposite(sex: int) -> int:
    return sex and MALE + FEMALE - sex
