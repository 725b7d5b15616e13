import re

from tests.api.running import Service


def test_the_demo_shows_a_family_and_keeps_serving():
    with Service("demo", "--certificates", 1000) as demo:
        suggested = re.findall(rf"curl '{demo.url}(.*)'", demo.printed)
        search, pedigree = (demo.request("GET", path) for path in suggested)
        assert search.json["results"]
        assert pedigree.body.decode() in demo.printed
        assert demo.stats["certificates"] == 1000
        assert demo.stop() == 0
