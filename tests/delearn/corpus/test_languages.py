import unicodedata

import pytest

from delearn.corpus import Reading, load_profile, shipped_profiles
from delearn.errors import InputError
from tests.support.indexing import index_of, sentences_of

EXAMPLES = [
    (
        "en",
        "Mr. Lee doesn’t, and can't. It's 3.5%; really",
        ["mr lee does n't , and can n't", "it 's 3.5 , really"],
    ),
    ("en", 'The U.S. Senate said "no." Then it left.', ["the u s senate said no", "then it left"]),
    ("en", "all in small letters. two of them", ["all in small letters", "two of them"]),
    ("ro", "N-a găsit vre-o cale, dându-şi seama.", ["n- a găsit vreo cale , dându -și seama"]),
    ("ro", "S'a dus dl. Pop la vr'un om.", ["s- a dus dl pop la vreun om"]),
    ("de", "Am 9. Juli sagte Dr. Weiß, daß es geht.", ["am 9 juli sagte dr weiß , dass es geht"]),
    ("fr", "N’a-t-il qu'un cœur ?", ["n' a -t-il qu' un coeur"]),
    ("it", "Senz'alcun dubbio, nè paura.", ["senz' alcun dubbio , né paura"]),
    ("pt", "Recusou-se a falar.", ["recusou -se a falar"]),
    ("tr", "IŞIK İÇİN", ["ışık için"]),
    ("ru", "Без каких-либо ещё причин.", ["без каких-либо еще причин"]),
    ("zh", "我们反对任何战争，支持和平。他们同意。", ["我们 反对 任何 战争 , 支持 和平", "他们 同意"]),
    ("th", "ฉันกินข้าว", ["ฉัน กิน ข้าว"]),
    ("hi", "किसी ने कहा। वह गया।", ["किसी ने कहा", "वह गया"]),
    ("ar", "رفض أي حل، ثم غادر", ["رفض أي حل , ثم غادر"]),
    ("ar", "منـــع أيُّ ﺣﻞ", ["منع أي حل"]),
    ("fas", "يك كتاب", ["یک کتاب"]),
    ("he", 'צה"ל אָמַר צה״ל', ['צה"ל אמר צה"ל']),
    ("hy", "Գնա՛ տուն: Ժամը 12:30 է:", ["գնա տուն", "ժամը 12 30 է"]),
    ("el", "Ποιος ήρθε; Κανείς· έφυγαν.", ["ποιος ήρθε", "κανείς , έφυγαν"]),
    ("zh", "好吗?好!“同意。”我们.他们", ["好 吗", "好", "同意", "我们", "他们"]),
    ("hi", "वह गया।वह आया", ["वह गया", "वह आया"]),
    ("sat", "ᱟᱢ ᱾ ᱤᱧ", ["ᱟᱢ", "ᱤᱧ"]),
    ("en", "See a.org/x?id=3 now.\u2009It is oﬀ\u200e.", ["see a org x id 3 now", "it is off"]),
    ("ca", "Un col·legi.", ["un col·legi"]),
]


@pytest.mark.parametrize(("language", "text", "expected"), EXAMPLES)
def test_words_clauses_and_sentences(tmp_path, language, text, expected):
    assert sentences_of(index_of(tmp_path, text, language)) == expected


@pytest.mark.parametrize(
    ("language", "text"), [("es", "¿Hay pan"), ("zh", "好吗？"), ("el", "Ποιος;"), ("hy", "Ո՞վ")]
)
def test_a_question_is_known_in_any_script(tmp_path, language, text):
    assert index_of(tmp_path, f"{text}\nA b.", language).questions.tolist() == [True, False]


def test_romanian_spellings_of_a_letter_are_one_word(tmp_path):
    text = " ".join(
        unicodedata.normalize(form, word) for word in ("abţine", "ABȚINE") for form in ("NFC", "NFD")
    )
    index = index_of(tmp_path, text, "ro")
    assert index.vocabulary() == {"abține": 4}
    assert index.frequency("Abţine") == 4


def test_other_languages_keep_their_cedillas(tmp_path):
    assert index_of(tmp_path, "şey s\u0327ey șey", "tr").vocabulary() == {"şey": 2, "șey": 1}


def test_the_shipped_languages():
    codes = {profile.code for profile in shipped_profiles()}
    assert codes == set("de en es fr it nl pl pt ro ru tr zh".split())


@pytest.mark.parametrize("profile", shipped_profiles(), ids=lambda profile: profile.code)
def test_a_profiles_own_terms_are_found_in_text(tmp_path, profile):
    terms = [*profile.seeds, *profile.known]
    assert profile.seeds and profile.known and len(set(terms)) == len(terms)
    assert set(profile.published_seeds) <= set(profile.seeds)
    assert terms == list(map(profile.normalise, terms))
    hosts = {term: term + "a" for term in profile.proclitics} | {
        term: "do" + term for term in profile.enclitics
    }
    index = index_of(tmp_path, "\n".join(hosts.get(term, term) for term in terms), profile.code)
    assert [term for term in terms if not index.frequency(term)] == []


def test_a_region_gets_its_languages_profile_and_any_other_code_a_plain_one():
    assert load_profile(" PT_br ").code == "pt"
    assert [load_profile(code).code for code in ("ron", "rum", "cmn", "ewe")] == ["ro", "ro", "zh", "ewe"]
    assert (load_profile("sw").seeds, load_profile("sw").tried) == ((), False)


@pytest.mark.parametrize(
    ("reading", "message"), [(["../en"], "language code"), (["en", False, "zip"], "encoding")]
)
def test_a_bad_language_or_encoding_is_named(reading, message):
    with pytest.raises(InputError, match=message):
        Reading(*reading)
