from random import Random

from snaps_rt.anonymise.ages import plain_age
from snaps_rt.certificates.ages import WORDS, read_age


def test_a_rewritten_age_means_what_it_did():
    random = Random(1)
    forms = ["{}", "{} mo", "{} 1/2", "{} yr 3 mo", "abt {}", "over {}", "under {}", "{} wks"]
    texts = [random.choice(forms).format(random.randrange(1, 100)) for _ in range(300)]
    for text in (*texts, *WORDS, "0", "5q", "30-35", "2 hours"):
        assert read_age(plain_age(text))[:2] == read_age(text)[:2], text
