"""Who gets which language, and what stays the same in all of them."""

import pytest

from engine.core.fields import Field, FieldKind
from engine.core.figures import money, percent
from engine.core.language import CURRENCIES, ENGLISH, Language
from engine.core.messages import Figure, Writer, listed
from engine.teaching.own_question import OwnQuestion, QuestionKind
from engine.unit import UNIT
from server.runtime.settings import Settings
from server.web.languages import speak
from tests.support import lived_in
from tests.support.classroom import Teacher
from tests.support.pseudo import Bracketing
from tests.support.web import Visitor

SPANISH, FRENCH, GERMAN = (Language(code, Bracketing(), code) for code in ("es", "fr", "de"))


@pytest.fixture
def settings(tmp_path):
    return Settings(tmp_path)


@pytest.fixture(autouse=True)
def four_languages(app):
    app.extensions["languages"] = {one.code: one for one in (ENGLISH, SPANISH, FRENCH, GERMAN)}
    yield
    speak(ENGLISH)


def spoken(page):
    return page.attributes("lang")[0]


def set_customs(teacher, **customs):
    teacher.get(f"{teacher.url}/class")
    return teacher.submit(teacher.page.form("currency"), **customs)


def test_the_browsers_first_preference_that_is_on_offer_wins(visitor):
    wanted = {"es-MX,en;q=0.5": "es", "ja,fr;q=0.3,DE-at;q=0.9": "de", "de;q=0,ja": "en", "*": "en", ";;,": "en"}
    assert {header: spoken(visitor.get("/nowhere", headers={"Accept-Language": header})) for header in wanted} == wanted


def test_the_switch_is_remembered_until_it_is_put_back_to_automatic(visitor):
    visitor.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = "fr"
    assert "auto" not in visitor.get("/play/dice?sides=8").attributes("data-language")
    assert visitor.page.link("lang=de") == "?sides=8&lang=de"
    steps = ["/play/dice?sides=8&lang=de", "/", "/?lang=%00", "/?lang=es-MX", "/", "/?lang=auto", "/"]
    assert [spoken(visitor.get(address)) for address in steps] == ["de", "de", "de", "es", "es", "fr", "fr"]


@pytest.mark.parametrize("address", ["/play/dice?lang=de&sides=8", "/play/pot?players=99&lang=de", "/lab/dice?lang=de"])
def test_the_parameter_reaches_no_form_or_link(visitor, address):
    page = visitor.get(address)
    assert (page.status, spoken(page)) == (422 if "99" in address else 200, "de")
    body = page.html.partition("<body")[2].partition("<footer")[0]
    assert not any(leak in body for leak in ("lang=de", "lang%3D", 'name="lang"'))


def test_a_class_sets_the_language_but_each_screen_may_choose_its_own(app):
    teacher = Teacher(app).open_class()
    ann, bo = teacher.enrol("Ann", "Bo")
    projector = ann.url.replace("/class/", "/screen/")
    bo.get(f"{bo.url}?lang=en")
    poll = next(url for url in ann.look().attributes("hx-get") if "v=" in url)
    assert ann.get(poll, headers={"HX-Request": "true"}).status == 204
    set_customs(teacher, language="es")
    assert "⟦" in ann.get(poll, headers={"HX-Request": "true"}).text
    teacher.get(f"{teacher.url}?lang=fr")
    pages = [ann.look(), ann.get(f"/fair?back={ann.url}"), ann.get("/"), bo.look(), teacher.get(projector)]
    assert list(map(spoken, pages)) == ["es", "es", "en", "en", "es"]
    teacher.get(f"{projector}?lang=de")
    assert [spoken(teacher.get(address)) for address in (projector, teacher.url)] == ["de", "fr"]
    assert [set_customs(teacher, **junk).status for junk in ({"language": "xx"}, {"currency": "<b>"})] == [422, 422]


@pytest.mark.slow
def test_a_classs_sign_is_on_its_pages_and_its_exports_do_not_change(app):
    teacher = Teacher(app).open_class()
    students = teacher.enrol("Ann")
    lived_in.start(teacher, "play", "dice")
    lived_in.take_part(students)
    teacher.do("reveal")
    links = [url for url in teacher.get(f"{teacher.url}/class").attributes("href") if ".csv" in url]
    exports = [teacher.get(link).html for link in links]
    assert len(exports) == 4
    for code in ("", "de"):
        set_customs(teacher, language=code, currency="£")
        for page in (students[0].look(), teacher.screen()):
            assert ("£" in page.text, "$" in page.text) == (True, False)
    assert [teacher.get(link).html for link in links] == exports
    assert "$" in Visitor(app).get("/lab/dice").text


def test_a_worksheet_opened_from_a_class_keeps_its_customs_for_anyone(app, visitor):
    teacher = Teacher(app).open_class()
    set_customs(teacher, language="fr", currency="€")
    plan = teacher.get(f"{teacher.url}/plan/paper/{next(iter(UNIT))}")
    sheet = visitor.get(teacher.get(plan.link("/teach/unit/")).link("/sheet/"))
    assert (spoken(sheet), "€" in sheet.text, "$" in sheet.text) == ("fr", True, False)


def test_a_charts_numbers_download_the_same_in_any_language(visitor):
    link = visitor.get("/lab/dice").link("=csv")
    assert visitor.get(link).html == visitor.get(f"{link}&lang=de").html


def test_a_decimal_is_filled_in_and_read_with_a_comma(visitor):
    form = visitor.get("/play/dice?cost=0.125&lang=de").form("cost")
    assert form.fields["cost"] == "0,125"
    assert "cost=0.125" in visitor.submit(form).link("/lab/dice")


@pytest.mark.parametrize(
    ("language", "written"),
    [
        (ENGLISH, "−€1,234.50 | 38.2% | 0.5, 1.5 or 2"),
        (GERMAN, "−1.234,50\xa0€ | 38,2\xa0% | 0,5; 1,5 oder 2"),
        (FRENCH, "−1\u202f234,50\xa0€ | 38,2\xa0% | 0,5\xa0; 1,5 ou 2"),
    ],
)
def test_figures_are_written_in_the_local_way(language, written):
    figures = money(-1234.5), percent(0.382, 1), listed([0.5, 1.5, 2], "or")
    assert " | ".join(map(Writer(language.with_currency("€")).write, figures)) == written


@pytest.mark.parametrize("language", [ENGLISH, SPANISH, FRENCH, GERMAN])
def test_whatever_a_language_writes_it_reads(language):
    for sign in CURRENCIES:
        write = Writer(language.with_currency(sign)).write
        assert Field("cost", "", 0, 100, FieldKind.MONEY).read(write(money(4.25))) == 4.25
        for answer in ("3.125", "3,125", "1,234.5", "-$1,200", "0.618", "12.5%", "7/2"):
            question = OwnQuestion(QuestionKind.NUMBER, "?", answer=answer, tolerance="0%" if "%" in answer else "0")
            assert question.is_right(question.read_reply(write(Figure(answer)), language))
            form = {name: write(text) for name, text in question.form.items()}
            assert OwnQuestion.read(form, language=language).is_right(answer)
