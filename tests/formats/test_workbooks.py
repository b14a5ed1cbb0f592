"""Puzzles in .xlsx and .ods workbooks."""

import io
import json
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook
from openpyxl.styles import PatternFill

ROWS = [".2.....", "2.2....", "......0", "2..#..0", "1......", "....0.1", ".....1."]
CELLS = [[int(s) if s.isdigit() else {".": None, "#": "x"}[s] for s in row] for row in ROWS]
WRITTEN_OUT = [["." if cell is None else cell for cell in row] for row in CELLS]
LINKS = [["Title", "Author", "Link"], ["Dawn\nagain", "Ann", "https://puzz.link/p?akari/3/2/gdg./"]]


def xlsx(sheets, change=lambda sheet: None):
    workbook, file = Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
        change(sheet)
    workbook.save(file)
    return file.getvalue()


def ods(sheets, below='<table:table-cell table:number-columns-repeated="1024"/>'):
    """As LibreOffice writes it, with each row and each sheet padded to the end."""

    def cell(value):
        if value is None:
            return "<table:table-cell/>"
        kind = f'"float" office:value="{value}"' if isinstance(value, int) else '"string"'
        paragraphs = "".join(f"<text:p>{line}</text:p>" for line in str(value).splitlines())
        return f"<table:table-cell office:value-type={kind}>{paragraphs}</table:table-cell>"

    end = '<table:table-cell table:number-columns-repeated="1000"/></table:table-row>'
    last = f'<table:table-row table:number-rows-repeated="1048000">{below}</table:table-row>'
    tables = "".join(
        f'<table:table table:name="{name}">'
        + "".join(f"<table:table-row>{''.join(map(cell, row))}{end}" for row in rows)
        + f"{last}</table:table>"
        for name, rows in sheets.items()
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f"<office:spreadsheet>{tables}</office:spreadsheet>")
    return file.getvalue()


def solved(run, data):
    Path("week.xlsx").write_bytes(data)
    result = run("solve", "--json", "week.xlsx")
    return [json.loads(line) for line in result.stdout.splitlines()], result


@pytest.mark.parametrize("workbook", [xlsx, ods])
def test_every_sheet_is_read(run, workbook):
    offset = [[], [None, "Friday"], [], *[[None, *row] for row in WRITTEN_OUT]]
    sheets = {"Notes": [["Due in May"]], "Mon": CELLS, "Fri": offset, "Links": LINKS}
    verdicts, result = solved(run, workbook(sheets))
    assert [verdict["rows"] for verdict in verdicts] == [ROWS, ROWS, [".3.", "..#"]]
    assert [verdict.get("title") for verdict in verdicts] == [None, "Friday", "Dawn again"]
    assert result.stderr == ""
    assert run("solve", "--json", input=workbook(sheets)).stdout == result.stdout


def test_a_bad_sheet_is_named_and_the_rest_are_done(run):
    verdicts, result = solved(run, xlsx({"Mon": [[".", 7], [".", "x"]], "Tue": CELLS}))
    assert result.stderr.startswith("Error: week.xlsx, sheet 'Mon', line 1: in row 1, column 2")
    assert (result.exit_code, len(verdicts)) == (2, 1)


def shade(sheet):
    sheet["D4"].value, sheet["D4"].fill = None, PatternFill("solid", "000000")


FAR_CELL = (
    '<table:table-cell table:number-columns-repeated="9"/>'
    '<table:table-cell office:value-type="float" office:value="1"/>'
)


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: xlsx({"Mon": CELLS}, shade), "colours are not read"),
        (lambda: xlsx({"Mon": CELLS}, lambda sheet: sheet.cell(10**6, 26, 1)), "spans over"),
        (lambda: ods({"Mon": CELLS}, FAR_CELL), "spans over"),
        (lambda: ods({"Mon": [["a" * 21_000_000]]}), "over 20 MB"),
        (lambda: xlsx({"Mon": [[".", "#REF!"], [1, "."]]}), "#REF!"),
        (lambda: xlsx({"Mon": CELLS})[:-100], "damaged or cut short"),
        (lambda: xlsx({"Notes": [["Due in May"]]}), "no puzzle found"),
    ],
)
def test_a_refusal_names_its_cause(run, make, reason):
    verdicts, result = solved(run, make())
    assert (verdicts, result.exit_code) == ([], 2)
    assert reason in result.stderr
