import csv
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from rankandfile.errors import Ambiguous, Refusal, TooLarge, Unreadable
from rankandfile.files.rosters import write_roster
from rankandfile.files.spreadsheets import write_table
from rankandfile.games import GAME_IDS, game

PARTY = "Name,Player,Armor TN,Earth,Attack\nHida,North,25,3,6k3\nKakita Amélie,South,30,2,7k4\n"


def zipped(files):
    data = BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


def xlsx(cells):
    def rest(value):
        if not isinstance(value, str):
            return f"><v>{value}</v>"
        return f' t="e"><v>{value}</v>' if value[0] == "#" else f' t="inlineStr"><is><t>{value}</t></is>'

    rows = "".join(
        f'<row r="{place.lstrip("ABCDEFX")}"><c r="{place}"{rest(value)}</c></row>' for place, value in cells.items()
    )
    relations = '<Relationships><Relationship Id="a" Type="{}" Target="{}"/></Relationships>'
    office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    return zipped(
        {
            "_rels/.rels": relations.format(f"{office}/officeDocument", "xl/workbook.xml"),
            "xl/workbook.xml": f'<workbook xmlns:r="{office}"><sheets><sheet name="S" r:id="a"/></sheets></workbook>',
            "xl/_rels/workbook.xml.rels": relations.format(f"{office}/worksheet", "worksheets/1.xml"),
            "xl/worksheets/1.xml": f"<worksheet><sheetData>{rows}</sheetData></worksheet>",
        }
    )


def ods(*cells):
    heading = "".join(
        f'<table:table-cell office:value-type="string"><text:p>{word}</text:p></table:table-cell>'
        for word in ("Name", "CR")
    )
    rows = "".join(f"<table:table-row>{row}</table:table-row>" for row in (heading, "".join(cells)))
    content = f'<office:spreadsheet><table:table table:name="S">{rows}</table:table></office:spreadsheet>'
    mimetype = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": mimetype, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


@pytest.mark.parametrize(
    "data",
    [
        PARTY.encode(),
        PARTY.replace(",", ";").encode("cp1252"),
        PARTY.replace(",", "\t").encode("utf-16"),
        PARTY.replace("\n", "\r\n").encode("utf-8-sig"),
        f"```csv\n{PARTY.replace('25', '２５')}Total,,55,5,\n```",
        PARTY + "\nRemember: Kakita is away in May\n",
        "Our party, spring\n\n" + PARTY.replace("\nKak", "\n,,,,\nKak"),
        PARTY.replace("Name", "CHARACTER").replace("Armor TN", "armor_tn").replace(",", ", "),
        "".join(f"| {row.replace(',', ' | ')} |\n" for row in PARTY.replace("\n", "\n-,-,-,-,-\n", 1).splitlines()),
    ],
)
def test_a_party_reads_the_same_however_it_was_saved(read, figures, data):
    assert [(unit["name"], unit["armor_tn"], unit["wounds_dead"]) for unit in figures("l5r4", data)] == [
        ("Hida", 25, 58),
        ("Kakita Amélie", 30, 39),
    ]
    assert [reading.owner for reading in read("l5r4", data)] == ["North", "South"]


def test_a_hero_with_only_a_name_is_kept_whatever_the_name(read):
    heroes = ["Lt. Hida Kisada the Bold", "Sir Gaspard de la Tour Jr.", "Will"]
    assert [each.keys["name"] for each in read("pf1", "\n".join(["Name,Player", *heroes]))] == heroes


def test_a_column_that_no_sheet_has_is_reported_and_the_rest_kept(read):
    (reading,) = read("pf1", "name,Hit Points,favourite tea\nFighter,76,green")
    assert (reading.keys, reading.unread) == ({"name": "Fighter", "hit_points": "76"}, ("favourite_tea: green",))


@pytest.mark.parametrize(
    ("text", "message"), [("name,hp,HP\nA,1,2", 'two columns are headed "hp"'), ("name,hp\nA, the Bold,2", "row 2")]
)
def test_an_ambiguous_table_is_refused_with_the_cause(read, text, message):
    with pytest.raises(Ambiguous, match=message):
        read("pf1", text)


@pytest.mark.parametrize(
    ("text", "message"), [('name,hp\n"Val,4\nBob,1', "never closed"), ("Name,Val,Bob\nHP,49,30", "on its side")]
)
def test_a_table_that_would_be_misread_is_refused(read, text, message):
    with pytest.raises(Refusal, match=message):
        read("pf1", text)


@pytest.mark.parametrize(
    ("text", "unread"),
    [
        ("name,hp\nVal,4\nBob is away in May.", "row 3, taken for a remark: Bob is away in May."),
        ("name,hp\nBob is away in May.\nVal,4", "row 2, taken for a remark: Bob is away in May."),
        ("name,,hp\nVal,12,4", "row 2, under no heading: 12"),
        ("name,hp,loot\nVal,4,#REF!", "loot: #REF!"),
    ],
)
def test_whatever_is_left_out_of_a_table_is_reported(read, text, unread):
    (reading,) = read("pf1", text)
    assert (reading.keys, reading.unread) == ({"name": "Val", "hp": "4"}, (unread,))


@pytest.mark.parametrize(
    "data",
    [
        *(f"Name,Melee\nOgre,{error}" for error in ("#N/A", "#REF!", "#DIV/0!", "#NAME?", "#¡VALOR!", "####")),
        xlsx({"A1": "Name", "B1": "Melee", "A2": "Ogre", "B2": "#N/A"}),
    ],
)
def test_a_broken_formula_is_not_taken_for_text_or_for_nothing(read, data):
    with pytest.raises(Ambiguous, match=r"row 2, melee: .* error #"):
        read("pf1", data)


@pytest.mark.parametrize("game_id", ["pf1", "ars5"])
def test_a_figure_may_have_any_minus_sign_but_two_are_not_run_together(figures, read, game_id):
    rules_of = game(game_id)
    for typed in ("-1", "– 1", "－１"):
        (reading,) = read(game_id, f"Name,Init\nVal,{typed}")
        assert rules_of.sheet(reading.keys, rules_of.rulebook()).init == -1
    with pytest.raises(Refusal, match="'1 2'"):
        figures(game_id, "Name,Init\nVal,1 2")


def test_an_xlsx_workbook_is_read(figures):
    (unit,) = figures("pf1", xlsx({"A1": "Foes", "A3": "Name", "B3": "hp", "A4": "Ogre", "B4": 30}))
    assert (unit["name"], unit["hp"]) == ("Ogre", 30)


OGRE = '<table:table-cell office:value-type="string"><text:p>Ogre</text:p></table:table-cell>'


def test_an_ods_workbook_is_read(figures):
    assert figures("pf1", ods(OGRE, '<table:table-cell office:value-type="float" office:value="3"/>'))[0]["cr"] == "3"


def test_a_fraction_that_a_spreadsheet_took_for_a_date_is_not_guessed(read):
    with pytest.raises(Ambiguous, match=r"row 2, cr: .* date"):
        read("pf1", ods(OGRE, '<table:table-cell office:value-type="date" office:date-value="2027-01-02"/>'))


@pytest.mark.parametrize(
    "make", [lambda: xlsx({"A1": "Name", "XFD1048576": 1}), lambda: zipped({"a": bytes(100_000_001)})]
)
def test_a_small_file_that_would_fill_the_memory_is_refused(read, make):
    with pytest.raises(TooLarge):
        read("pf1", make())


def test_an_archive_that_is_no_workbook_is_refused(read):
    with pytest.raises(Unreadable):
        read("pf1", zipped({"notes.txt": "hello"}))


def test_no_cell_would_run_as_a_formula():
    (row,) = csv.reader(StringIO(write_table([["=1+1", " @x", "+2 orc", "-", -2, "a=b"]])))
    assert row == ["'=1+1", "' @x", "'+2 orc", "'-", "-2", "a=b"]


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_a_whole_library_goes_through_a_roster_table_unchanged(read, game_id):
    rules_of = game(game_id)
    rules = rules_of.rulebook()
    sheets = [rules_of.sheet({**keys, "name": f"={name}"}, rules) for name, keys in rules.library.items()]
    readings = read(game_id, write_roster((rules_of.keys_of(sheet), "North") for sheet in sheets))
    assert [rules_of.sheet(reading.keys, rules) for reading in readings] == sheets
