"""Tables saved as files, for the tests of what reads them."""

import io
import zipfile

from openpyxl import Workbook
from openpyxl.xml.constants import REL_NS, SHARED_STRINGS, SHEET_MAIN_NS, XLSX


def text(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\r\n" for row in rows)


def workbook(*sheets, titles=(), merged=(), hidden=()):
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(titles[number - 1] if titles else f"Trang {number}")
        for row in rows:
            sheet.append(row)
    for cells in merged:
        sheet.merge_cells(cells)
    for line in hidden:
        sheet.row_dimensions[line].hidden = True
    book.save(file)
    return file.getvalue()


def by_hand(rows, strings="", prologue="", sheets=1):
    """A workbook with the parts that Excel writes and openpyxl does not."""
    sheet = f'<sheet name="A" sheetId="1" xmlns:r="{REL_NS}" r:id="1"/>'
    parts = {
        "[Content_Types].xml": f'<Override PartName="/xl/workbook.xml" ContentType="{XLSX}"/>'
        f'<Override PartName="/xl/text.xml" ContentType="{SHARED_STRINGS}"/>',
        "xl/workbook.xml": f"<sheets>{sheet * sheets}</sheets>",
        "xl/_rels/workbook.xml.rels": '<Relationship Id="1" Type="/worksheet" Target="sheet.xml"/>',
        "xl/sheet.xml": f"<sheetData>{rows}</sheetData>",
        "xl/text.xml": strings,
    }
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, xml in parts.items():
            archive.writestr(name, f'{prologue}<part xmlns="{SHEET_MAIN_NS}">{xml}</part>')
    return file.getvalue()
