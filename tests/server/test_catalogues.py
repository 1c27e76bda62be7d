"""Every catalogue is whole, and the server reads it as gettext would."""

import re

import pytest
from babel.messages import Catalog

from engine.core.messages import CONTEXT_END, Writer, say, say_as, say_count
from server.web.catalogues import CATALOGUES, PoFile, installed_languages
from tools.catalogues import Source, catalogue_faults, faults, finished, read, source_messages, write

KEEP = Source("", ("Keep <b>{cutoff:.3f}</b>.",))
ROLLS = Source("", ("One roll is left.", "{count} rolls are left."))
CLOSE = Source("grade", ("Close",))
HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n"Language: de\\n"\n\n'


@pytest.mark.slow
@pytest.mark.parametrize("file", sorted(CATALOGUES.glob("*.po")), ids=lambda file: file.name)
def test_each_catalogue_translates_every_message_and_is_read_as_babel_reads_it(file):
    catalogue = read(file)
    found = list(catalogue_faults(catalogue, source_messages()))
    assert not found, "\n".join(["Run `python -m tools.catalogues`, then mend these:", *found[:50]])
    served = PoFile(file)
    for (context, english), forms in finished(catalogue).items():
        if len(english) > 1:
            assert {served.ngettext(*english, count) for count in range(30)} <= set(forms)
        assert served.gettext(context + CONTEXT_END + english[0] if context else english[0]) == forms[0]


@pytest.mark.slow
def test_no_message_hides_a_figure_or_a_currency_from_the_languages_notation():
    patterns = [form for source in source_messages() for form in source.forms]
    assert len(patterns) > 500
    assert [pattern for pattern in patterns if re.search(r"\$|[Dd]ollar|\}%|\{\}", pattern)] == []


@pytest.mark.parametrize(
    ("source", "forms", "fault"),
    [
        (KEEP, ["<b>{cutoff!c:.3f}</b> behalten."], ""),
        (KEEP, [""], "missing"),
        (KEEP, ["<b>Behalten.</b>"], "lacks {cutoff:.3f}"),
        (KEEP, ["<b>{cutoff:.2f}</b>"], "lacks {cutoff:.3f}"),
        (KEEP, ["<b>{cutoff:.3f}</b> {count}"], "has no value for {count}"),
        (KEEP, ["<b>{cutoff!r:.3f}</b>"], "only !c and !l are known"),
        (KEEP, ["<b>{cutoff:.3f}</b> }"], "Single '}' encountered in format string"),
        (KEEP, ["{cutoff:.3f}"], "its tags differ from the English"),
        (KEEP, ["</b>{cutoff:.3f}<b>"], "its tags differ from the English"),
        (ROLLS, ["Noch {count} Wurf.", "Noch {count} Würfe."], ""),
        (ROLLS, ["Noch ein Wurf.", "Noch Würfe."], "lacks {count}"),
        (ROLLS, ["Noch {count} Würfe."], "needs 2 form(s), not 1"),
    ],
)
def test_each_kind_of_mismatch_is_named(source, forms, fault):
    assert next(faults(source, forms, Catalog("de")), "") == fault


def test_fuzzy_and_obsolete_entries_are_named_and_never_shown(tmp_path):
    file = tmp_path / "de.po"
    entries = '#, fuzzy\nmsgctxt "grade"\nmsgid "Close"\nmsgstr "Zu"\n\nmsgid "Old"\nmsgstr "Alt"\n\n'
    file.write_text(f'{HEADER}{entries}#~ msgid "Older"\n#~ msgstr "Älter"\n', encoding="utf-8")
    found = set(catalogue_faults(read(file), {CLOSE: []}))
    assert found == {"Close: missing", "Close: fuzzy", "Old: obsolete", "Older: obsolete"}
    german = Writer(installed_languages(tmp_path)["de"])
    assert [german.write(text) for text in (say_as("grade", "Close"), say("Older"))] == ["Close", "Older"]


def test_what_the_command_writes_is_spoken_with_its_contexts_and_plurals(tmp_path):
    quoted = Source("", ('Say "yes".\nThen go.',))
    translations = {
        CLOSE: ["Presque"],
        Source("", ("Close",)): ["Fermer"],
        ROLLS: ["{count} lancer", "{count} lancers"],
        quoted: ['Dis "oui" \\.\nPuis pars.'],
    }
    write(tmp_path / "fr.po", {source: ["a.py"] for source in (*translations, KEEP)}, translations)
    french = installed_languages(tmp_path)["fr"]
    assert french.name == "Français"
    assert "_forms" not in vars(french.catalogue), "It is not read until it is spoken."
    said = [say_as("grade", "Close"), say("Close"), *(say_count(*ROLLS.forms, count) for count in (0, 2))]
    assert list(map(Writer(french).write, said)) == ["Presque", "Fermer", "0 lancer", "2 lancers"]
    assert Writer(french).write(say(*quoted.forms)) == translations[quoted][0]
    assert Writer(french).write(say(*KEEP.forms, cutoff=0.5)) == "Keep <b>0,500</b>."
