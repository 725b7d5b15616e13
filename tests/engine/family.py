"""Three generations, of whom only the marriage ties the first to the third."""

from tests.builders import birth, death, marriage, person

PARENTS = ("Donald Mackay", "Ann Ross")
HUGH = birth("hugh", "1861-03-14", "Hugh Mackay", *PARENTS, "1859-12-30")
KATE = birth("kate", "1863-05-01", "Kate Mackay", *PARENTS, "1859-12-30")
KATES_DEATH = death("d", "1868-06-01", person("Kate Mackay", age=5), *PARENTS)
WEDDING = marriage("m", "1886-06-04", person("Hugh Mackay", age=25), "Jane Gunn", PARENTS)
GRANDSON = birth("g", "1888-02-02", "Angus Mackay", "Hugh Mackay", "Jane Gunn", "1886-06-04")
FAMILY = (HUGH, KATE, KATES_DEATH, WEDDING, GRANDSON)

STRANGER = birth("x", "1864-09-09", "Flora Bain", "Murdo Bain", "Isabella Munro", "1862-01-17")
