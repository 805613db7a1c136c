import pytest

from host.match.names import as_name, letters


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("ete", "Coupe d'été"),
        ("ÉTÉ", "Coupe d'ete"),
        ("e\u0301te\u0301", "Coupe d’été"),
        ("sao joao", "São João"),
        ("coeur", "Cœur"),
        ("lodz", "Łódź"),
        ("istanbul", "İstanbul"),
        ("strasse", "Straße"),
        ("대회", "여름 대회"),
    ],
)
def test_accents_never_matter_in_a_search(typed, name):
    assert letters(typed)
    assert letters(typed) in letters(name)


def test_a_mark_that_makes_another_letter_still_matters():
    assert letters("パン") != letters("バン")


def test_a_matchs_name_is_found_under_a_keyboards_accents():
    assert as_name("Rosé Bázaar") == "rose-bazaar"
