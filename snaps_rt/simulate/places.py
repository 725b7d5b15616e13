"""Invented parishes with their addresses, and the trades followed in them."""

from dataclasses import dataclass
from random import Random

from snaps_rt.simulate.chance import Urn

HEADS = """
    Inver Kil Auchen Bal Strath Glen Aber Dun Kin Ard Craig Drum Pit Tulli Loch Kirk Dal Cambus Carn
    Ben Tor Ach Blair Fetter Mon Ros Cul Knock Logie Eccles Port"""
TAILS = """
    more beg ness garry allan lochy bride martin donan cardine ross leven earn doon tarvie shiel
    morie ellie brennan keith lossie nethy ruthie faillie corrie gowan lennie vaig tilly nairn
    dour esk ullie brae isla conon maree"""
STEMS = [(head, tail) for head in HEADS.split() for tail in TAILS.split()]
SIDES = ("", "Easter ", "Wester ", "Upper ", "Nether ", "Old ", "New ", "North ", "South ")
STREETS = """
    High Main Church King Queen Bridge Castle Mill Shore Market Union George Bank Well Back Cross
    School Quarry Station Victoria Albert Water Green Park Kiln Bakers Weavers Coopers Harbour"""
STREET_NAMES = [f"{name} {way}" for name in STREETS.split() for way in ("Street", "Lane", "Wynd")]
STEADINGS = ("Mains of {}", "Mill of {}", "{} Farm", "{} Cottages", "{}", "{}", "Bridge of {}")

COUNTRY_TRADES = Urn("""
    20 Farm Servant, 16 Crofter, 12 Farmer, 12 Ploughman, 10 Fisherman, 10 Labourer, 7 Shepherd,
    3 Blacksmith, 3 Mason, 3 Joiner, 2 Shoemaker, 2 Tailor, 2 Gamekeeper, 2 Gardener, 1 Miller,
    1 Merchant, 1 Schoolmaster, 1 Innkeeper""")
TOWN_TRADES = Urn("""
    16 Labourer, 12 Coal Miner, 9 Weaver, 6 Carter, 6 Iron Moulder, 5 Joiner, 5 Mason, 5 Seaman,
    4 Engine Fitter, 4 Shoemaker, 4 Tailor, 4 Baker, 4 Grocer, 4 Clerk, 3 Blacksmith, 3 Riveter,
    2 Railway Porter, 2 Cooper, 2 Flesher, 2 House Painter, 1 Printer, 1 Police Constable""")
WOMENS_TRADES = Urn("""
    45 Domestic Servant, 15 Millworker, 12 Farm Servant, 10 Dressmaker, 5 Dairymaid, 4 Weaver,
    3 Laundress, 3 Housekeeper, 2 Shop Assistant, 1 Teacher""")


@dataclass(frozen=True, slots=True)
class Parish:
    name: str
    burgh: bool
    localities: list[str]

    def any_address(self, random: Random) -> str:
        locality = random.choice(self.localities)
        return f"{random.randint(1, 60)} {locality}" if self.burgh else locality

    def any_trade(self, random: Random, sex: str) -> str:
        if sex == "F":
            return WOMENS_TRADES.draw(random)
        return (TOWN_TRADES if self.burgh else COUNTRY_TRADES).draw(random)


def found_parish(random: Random, number: int, *, burgh: bool) -> Parish:
    """Parishes of different numbers have different names."""
    if burgh:
        return Parish(_place_name(number), burgh, random.sample(STREET_NAMES, 40))
    farms = ["".join(stem) for stem in random.sample(STEMS, 25)]
    return Parish(_place_name(number), burgh, [random.choice(STEADINGS).format(f) for f in farms])


def _place_name(number: int) -> str:
    lap, index = divmod(number, len(STEMS))
    district, side = divmod(lap, len(SIDES))
    # A step with no factor in common with the count visits every stem, and parts neighbours.
    head, tail = STEMS[index * 223 % len(STEMS)]
    return f"{SIDES[side]}{head}{tail} {district or ''}".rstrip()
