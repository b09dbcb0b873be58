"""One small sheet, and ways to save it."""

import re
import zipfile

import openpyxl

CLEAN = "name,type,cost,power,effect\nWolf,unit,3,2,Guard\nBolt,spell,1,,\n"
CARDS = {"Wolf": ("unit", {"cost": 3, "power": 2}, "Guard"), "Bolt": ("spell", {"cost": 1}, None)}
ROWS = [["name", "type", "cost", "power", "effect"], ["Wolf", "unit", 3.0, 2, "Guard"], ["Bolt", "spell", 1]]


def cards(game):
    return {name: (c.type, c.stats, c.effect and c.effect.text) for name, c in game.load().cards.items()}


def xlsx(path, tabs, merged=(), hidden=()):
    book = openpyxl.Workbook()
    for tab, rows in tabs.items():
        sheet = book.create_sheet(tab)
        for row in rows:
            sheet.append(row)
        for area in merged:
            sheet.merge_cells(area)
        sheet.sheet_state = "hidden" if tab in hidden else "visible"
    book.save(path)


def ods(path, tabs):
    def cell(value):
        if str(value).startswith("<"):
            return value
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        return f"<table:table-cell office:value-type={kind}><text:p>{value}</text:p></table:table-cell>"

    def table(tab, rows):
        body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        return f'<table:table table:name="{tab}">{body}</table:table>'

    urn = "urn:oasis:names:tc:opendocument:xmlns"
    spaces = " ".join(f'xmlns:{name}="{urn}:{name}:1.0"' for name in ("office", "table", "text"))
    spaces += ' xmlns:calcext="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0"'
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", f'<manifest:manifest xmlns:manifest="{urn}:manifest:1.0"/>')
        book.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            + "".join(table(*each) for each in tabs.items())
            + "</office:spreadsheet></office:body></office:document-content>",
        )


def rewrite(path, old, new):
    """Change a workbook's XML, to get what a spreadsheet writes and openpyxl can't."""
    with zipfile.ZipFile(path) as book:
        members = {name: book.read(name).decode() for name in book.namelist()}
    assert any(re.search(old, text) for text in members.values())
    with zipfile.ZipFile(path, "w") as book:
        for name, text in members.items():
            book.writestr(name, re.sub(old, new, text))
