"""A real store to talk to in short. A mention is written "certificate.role"."""

from snaps_rt.engine import exports
from snaps_rt.engine.resolver import Resolver
from snaps_rt.engine.rulings import rulings
from snaps_rt.engine.verify import verify
from tests.builders import submit


class Office:
    """Leaving it as a context manager verifies the store."""

    def __init__(self, folder, **options):
        self.folder = folder
        self._options = options
        self.resolver = Resolver(folder, **options)

    @property
    def collection(self):
        return self.resolver.collection

    def apply(self, *commands):
        """Takes commands and certificates, as one batch, and gives the last receipt."""
        batch = [submit(each) if isinstance(each, dict) else each for each in commands]
        return self.resolver.apply(batch)[-1]

    def who(self, mention):
        key, role = mention.rsplit(".", 1)
        owner = self.collection.people.owner(self.collection.register.entry(key).mentions[role])
        assert owner > 0, f"nobody holds {mention}"
        return owner

    def count(self, mentions):
        """How many people are behind these mentions, which are separated by spaces."""
        return len({self.who(mention) for mention in mentions.split()})

    def partition(self):
        """Every person, as the set of their mentions."""
        persons = {}
        for key, role, person in exports.links(self.collection):
            persons.setdefault(person, set()).add(f"{key}.{role}")
        return {frozenset(mentions) for mentions in persons.values()}

    def suspended(self):
        standings = rulings(self.collection).judgements
        return {each.judgement.id: each.suspended for each in standings if each.suspended}

    def digest(self):
        return self.collection.database.digest()

    def close(self):
        self.resolver.close()

    def open(self):
        self.resolver = Resolver(self.folder, **self._options)

    def restart(self):
        self.close()
        self.open()

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        with self.resolver:
            if failure is None:
                faults = verify(self.collection)
                assert not faults, faults
                assert not self.collection.totals.unlinked, "the linker failed"
