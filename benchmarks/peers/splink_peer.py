"""Links certificates with Splink, as a batch, for comparison.

    python benchmarks/peers/splink_peer.py CERTIFICATES.jsonl[.gz] LINKS.csv [--threads N]

Two models, both trained without labels. The first links couples, since four names together are
nearly unique. The second links babies, brides, grooms and the dead within those families.
"""

import argparse
import csv
import gzip
import json
from collections import defaultdict
from pathlib import Path

import duckdb
import numpy
import pyarrow
import splink.comparison_level_library as levels
from repair import repair
from rows import couple_rows, principal_rows
from splink import DuckDBAPI, Linker, SettingsCreator, block_on
from splink.comparison_library import CustomComparison

COUPLE_WEIGHT = 3
SURE_WEIGHT = 10
PRINCIPAL_WEIGHT = 0
NAMES = ("his_forename", "his_surname", "her_forename", "her_surname")
COUPLE_BLOCKS = (
    ("his_surname", "her_surname", "his_forename"),
    ("his_surname", "her_surname", "her_forename"),
    ("his_surname", "his_forename", "her_forename"),
    ("her_surname", "his_forename", "her_forename"),
    ("wedding",),
    ("wedding_day", "his_surname"),
    ("wedding_day", "her_surname"),
    ("his_surname", "her_surname", "place"),
    ("his_surname", "address", "place"),
)


def comparison(column, *steps):
    ladder = [levels.NullLevel(column), *steps, levels.ElseLevel()]
    return CustomComparison(ladder, output_column_name=column)


def exact(column):
    return levels.ExactMatchLevel(column, term_frequency_adjustments=True)


def name(column, *, by_frequency=True):
    return comparison(
        column,
        levels.ExactMatchLevel(column, term_frequency_adjustments=by_frequency),
        levels.CustomLevel(
            f"{column}_l = {column}_r[1] OR {column}_r = {column}_l[1]", "An initial"
        ),
        levels.DamerauLevenshteinLevel(column, 1),
        levels.JaroWinklerLevel(column, 0.8),
    )


def years_apart(column, *limits):
    return comparison(column, *(levels.AbsoluteDifferenceLevel(column, limit) for limit in limits))


def couple_comparisons():
    wedding = CustomComparison(
        [
            levels.NullLevel("wedding_parts"),
            levels.CustomLevel("wedding_l = wedding_r"),
            levels.CustomLevel("wedding_day_l = wedding_day_r"),
            levels.CustomLevel("wedding_parts_l[1] = wedding_parts_r[1]"),
            levels.ElseLevel(),
        ],
        output_column_name="wedding",
    )
    home = comparison(
        "place",
        levels.CustomLevel("place_l = place_r AND address_l = address_r"),
        exact("place"),
    )
    same_child = "child_forename_l = child_forename_r AND abs(child_born_l - child_born_r) <= 1"
    return [
        comparison("child_forename", levels.CustomLevel(same_child)),
        *map(name, NAMES),
        wedding,
        home,
        comparison("wedding_place", exact("wedding_place")),
        comparison("occupation", exact("occupation")),
        years_apart("era", 5, 12, 22, 35),
    ]


def training_blocks(couples):
    """Each pass of EM learns the columns that it does not block on."""
    yield ("his_surname", "her_surname")
    yield ("his_forename", "her_forename", "place", "era")
    # Where only marriage certificates give the date, equal dates hold no matches to learn from.
    if sum(bool(couple["wedding"]) for couple in couples) > len(couples) / 8:
        yield ("wedding",)


def without_bridges(pairs, couples):
    """A row that lacks a name fits several families, so of its doubtful links only one is kept."""
    vague = {row["unique_id"] for row in couples if any(len(row[n] or "") < 2 for n in NAMES)}
    columns = pairs.select("unique_id_l, unique_id_r, match_weight, match_probability")
    table = pyarrow.table(columns.order("match_weight DESC, unique_id_l, unique_id_r"))
    left, right, weight = (column.to_numpy() for column in table.columns[:3])
    ends = numpy.stack([left, right], axis=1)
    is_vague = numpy.isin(ends, list(vague))
    is_best = numpy.zeros(ends.shape, bool)
    is_best.flat[numpy.unique(ends, return_index=True)[1]] = True
    return table.filter(
        (weight >= SURE_WEIGHT) | ~is_vague.any(axis=1) | (is_vague & is_best).any(axis=1)
    )


def link_couples(database, couples):
    """The family of each couple's row."""
    settings = SettingsCreator(
        "dedupe_only",
        couple_comparisons(),
        [block_on(*columns) for columns in COUPLE_BLOCKS],
        retain_matching_columns=False,
    )
    linker = Linker(database.register(pyarrow.Table.from_pylist(couples)), settings, "ERROR")
    training = linker.training
    training.estimate_probability_two_random_records_match([block_on(*NAMES)], recall=0.8)
    training.estimate_u_using_random_sampling(max_pairs=1e6, seed=1)
    for columns in training_blocks(couples):
        training.estimate_parameters_using_expectation_maximisation(
            block_on(*columns), estimate_without_term_frequencies=True
        )
    pairs = linker.inference.predict(threshold_match_weight=COUPLE_WEIGHT)
    kept = linker.table_management.register_table_predict(
        database.register(without_bridges(pairs.as_duckdbpyrelation(), couples))
    )
    clusters = linker.clustering.cluster_pairwise_predictions_at_threshold(kept)
    return dict(clusters.as_duckdbpyrelation().select("unique_id, cluster_id").fetchall())


def link_principals(database, principals):
    """Pairs of rows, the likeliest first."""
    same_sex = "l.sex IS NULL OR r.sex IS NULL OR l.sex = r.sex"
    candidates = f"l.family = r.family AND ({same_sex})"
    settings = SettingsCreator(
        "dedupe_only",
        [
            # Among siblings John is as telling as Hector.
            name("forename", by_frequency=False),
            years_apart("born", 0, 1, 3, 8),
        ],
        [candidates],
        # Only relatives are ever compared, so this is the chance within a family.
        probability_two_random_records_match=0.15,
        retain_matching_columns=False,
    )
    linker = Linker(database.register(pyarrow.Table.from_pylist(principals)), settings, "ERROR")
    linker.training.estimate_u_using_random_sampling(max_pairs=2e5, seed=1)
    linker.training.estimate_parameters_using_expectation_maximisation(
        candidates, estimate_without_term_frequencies=True
    )
    pairs = linker.inference.predict(threshold_match_weight=PRINCIPAL_WEIGHT).as_duckdbpyrelation()
    ordered = pairs.order("match_weight DESC, unique_id_l, unique_id_r")
    return ordered.select("unique_id_l, unique_id_r").fetchall()


class Persons:
    """Disjoint sets of mentions, which know whether they hold a birth and a death."""

    def __init__(self, mentions):
        self._parent = {mention: mention for mention in mentions}
        self._once = {mention: {mention[1]} & {"child", "deceased"} for mention in mentions}

    def find(self, mention):
        while (parent := self._parent[mention]) != mention:
            self._parent[mention] = self._parent[parent]
            mention = parent
        return mention

    def join(self, one, other):
        one, other = self.find(one), self.find(other)
        if one != other and not self._once[one] & self._once[other]:
            self._parent[other] = one
            self._once[one] |= self._once.pop(other)


def link(certificates, threads):
    database = DuckDBAPI(duckdb.connect(config={"threads": threads} if threads else {}))
    repair(certificates)
    mentions = [(each["id"], role) for each in certificates for role in each["people"]]
    persons = Persons(mentions)

    couples, partners = couple_rows(certificates)
    families = link_couples(database, couples)
    members = defaultdict(list)
    for row, family in sorted(families.items()):
        for side, mention in enumerate(partners[row]):
            if mention:
                members[family, side].append(mention)
    for first, *others in members.values():
        for other in others:
            persons.join(first, other)

    family_of = {mention: families[row] for row, pair in enumerate(partners) for mention in pair}
    principals, principal_mentions = principal_rows(certificates, family_of)
    for left, right in link_principals(database, principals):
        persons.join(principal_mentions[left], principal_mentions[right])
    return [(*mention, "/".join(persons.find(mention))) for mention in mentions]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("certificates", type=Path)
    parser.add_argument("links", type=Path)
    parser.add_argument("--threads", type=int, help="default: every core")
    arguments = parser.parse_args()
    opener = gzip.open if arguments.certificates.suffix == ".gz" else open
    with opener(arguments.certificates, "rb") as file:
        certificates = [json.loads(line) for line in file]
    with arguments.links.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(("certificate_id", "role", "person"))
        writer.writerows(link(certificates, arguments.threads))


if __name__ == "__main__":
    main()
