"""Choosing the scorer that the settings name."""

from snaps_rt.commands import Settings
from snaps_rt.linking.evidence import Evidence
from snaps_rt.linking.learning import Model
from snaps_rt.linking.paper import PaperScorer
from snaps_rt.linking.people import People
from snaps_rt.linking.profile import Profile
from snaps_rt.linking.scoring import CoupleEvidence, Scorer
from snaps_rt.linking.vocabulary import Vocabulary

_POOLED = ("forenames", "middle_names", "surnames", "trades", "homes", "addresses", "weddings")


def make_scorer(people: People, vocabulary: Vocabulary, model: Model, settings: Settings) -> Scorer:
    kind = PaperScorer if settings.scorer == "paper" else Scorer
    scorer = kind(people, vocabulary, model, settings)
    if settings.prop_a:
        return scorer
    unpooled = UnpooledScorer(people, vocabulary, model, settings)
    unpooled.inner, unpooled.names = scorer, scorer.names
    return unpooled


class UnpooledScorer(Scorer):
    """Without PROP-A: a person is known only by the first value given for each field."""

    inner: Scorer

    def couple(
        self, husband: Profile, wife: Profile, other_husband: Profile, other_wife: Profile
    ) -> CoupleEvidence:
        return self.inner.couple(*map(_unpooled, (husband, wife, other_husband, other_wife)))

    def partner(self, one: Profile, other: Profile) -> Evidence:
        return self.inner.partner(_unpooled(one), _unpooled(other))

    def sibling(self, one: Profile, other: Profile) -> Evidence:
        return self.inner.sibling(_unpooled(one), _unpooled(other))

    def namesake(self, one: Profile, other: Profile) -> Evidence:
        return self.inner.namesake(_unpooled(one), _unpooled(other))


def _unpooled(profile: Profile) -> Profile:
    view = Profile(profile.mentions)
    for field in _POOLED:
        firsts = (getattr(Profile([mention]), field) for mention in profile.mentions)
        setattr(view, field, next(filter(None, firsts), None))
    return view
