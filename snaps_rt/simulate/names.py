"""The stock of names: a few forenames, and surnames with a tail as long as the country is large."""

from random import Random

from snaps_rt.simulate.chance import Urn

FORENAMES = {
    "M": Urn("""
        160 John, 125 James, 120 William, 75 Alexander, 65 Robert, 48 Thomas, 45 George, 42 David,
        28 Andrew, 24 Donald, 22 Peter, 20 Charles, 20 Hugh, 14 Archibald, 13 Joseph, 12 Duncan,
        10 Henry, 9 Angus, 9 Daniel, 8 Walter, 8 Samuel, 7 Adam, 7 Patrick, 7 Edward, 6 Neil,
        6 Malcolm, 6 Matthew, 5 Francis, 5 Richard, 5 Michael, 4 Kenneth, 4 Murdo, 4 Colin, 4 Allan,
        3 Roderick, 3 Norman, 3 Arthur, 2 Gilbert, 2 Lachlan, 2 Ewen, 2 Dugald, 2 Gavin, 2 Simon,
        2 Frederick, 1 Hector, 1 Ebenezer, 1 Magnus, 1 Ninian, 1 Farquhar, 1 Quintin, 1 Mungo"""),
    "F": Urn("""
        135 Mary, 125 Margaret, 80 Elizabeth, 70 Janet, 65 Ann, 62 Isabella, 60 Jane, 50 Catherine,
        48 Agnes, 40 Helen, 30 Christina, 15 Marion, 14 Sarah, 12 Barbara, 10 Euphemia, 9 Grace,
        8 Susan, 7 Flora, 7 Martha, 6 Jemima, 6 Marjory, 5 Rachel, 5 Charlotte, 5 Georgina,
        4 Bridget, 4 Williamina, 4 Elspeth, 3 Alice, 3 Lilias, 3 Johanna, 3 Rebecca, 3 Robina,
        2 Alison, 2 Henrietta, 2 Matilda, 2 Amelia, 2 Caroline, 2 Cecilia, 2 Hannah, 2 Rose,
        1 Davina, 1 Beatrice, 1 Thomasina, 1 Sophia, 1 Violet, 1 Dorothy, 1 Esther, 1 Magdalene"""),
}

# Commonest first.
SURNAMES = """
    Smith MacDonald Brown Thomson Robertson Stewart Campbell Wilson Anderson MacKay MacKenzie Scott
    Johnston Miller Reid Ross Paterson Fraser Murray MacLean Cameron Clark Young Henderson MacLeod
    Taylor Mitchell Watson Ferguson Walker Morrison Davidson Gray Duncan Hamilton Grant Hunter White
    Graham Allan Kerr MacGregor Bell Simpson Martin Black Munro Sinclair Sutherland Gibson Gordon
    Russell Wallace Wright Kennedy Milne Marshall MacMillan Stevenson Wood Craig MacIntosh Muir Watt
    MacFarlane Burns Cunningham MacIntyre Douglas Ritchie Williamson Bruce Fleming Crawford Millar
    Shaw Forbes Lindsay Boyd MacPherson Christie Jamieson Alexander Kelly Dickson Hay Currie Ramsay
    MacLaren Mackie Weir Findlay Aitken Rae Donaldson Moffat Baird Buchanan Matheson Nicol Gillies
    MacRae MacInnes MacKinnon Urquhart Innes Gunn Chalmers Lamont Drummond Forsyth Cowan Tait Laing
    Rennie Geddes Lennox Napier Ogilvie Pringle Rankin Strachan Turnbull Wishart Yule Galbraith
    Docherty Gallagher Murphy O'Neil Quinn Beaton Chisholm Dewar Elder Farquhar Guthrie Haldane"""
COMMON = SURNAMES.split()

# Rarer surnames are coined from these, which gives some 50,000 that often differ by little.
OPENINGS = """
    Aber Ain Ald Arm Ash Bal Bann Barr Beat Bin Blair Bor Brad Bro Bur Cal Car Chris Cleg Coch Cor
    Cran Crom Cul Dal Dar Din Dow Drys Dun Ed Elph Esk Fair Fal Fen Fother Ful Gal Gar Gil Glad Gow
    Hal Har Hep Hol Ing Irv Jar Kel Kin Kirk Laid Lang Lau Lid Loch Lum Mait Mel Mon Mor Nes Nor
    Oli Or Pat Pen Pit Pol Raf Red Ren Rox Ruther San Sel Shan Som Spal Stir Swan Tan Tod Tul Wad
    Wed Whit Win MacAl MacAr MacBr MacCal MacCon MacCor MacCul MacEl MacFad MacGil MacIl MacLel"""
LINKS = ("", "er", "in", "el", "an", "is", "ar", "en", "a", "i", "o", "le")
ENDINGS = """
    ton son ie ock ach ford burn side head wood land law dale ley rick nie gan mond ning wick cairn
    four den ston by ham lop shaw well ray dock ney gow lock ster vie van mont bet hill ridge"""
SYLLABLES = (OPENINGS.split(), ENDINGS.split(), LINKS)


def any_surname(random: Random) -> str:
    """By a power law: 1 person in 90 is a Smith, and the fifty commonest cover 3 in 10."""
    return _surname(int(45 * (random.paretovariate(0.5) - 1)))


def _surname(rank: int) -> str:
    if rank < len(COMMON):
        return COMMON[rank]
    name = []
    for syllables in SYLLABLES:
        rank, index = divmod(rank, len(syllables))
        name.append(syllables[index])
    opening, ending, link = name
    return opening + link + ending
