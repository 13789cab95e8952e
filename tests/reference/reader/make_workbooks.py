#!/usr/bin/env python3
"""Writes the workbooks of tests/cli/workbooks.sh, and the CSV files that they must agree with.

Run it in this folder. It needs openpyxl and xlwt (python3-openpyxl, python3-xlwt).
"""
import csv
import datetime
import random
import struct

import openpyxl
import xlwt

FORMULA_RESULT = 12.625


def make_sheets():
    """The remarks are long enough for an xls file to split them between records."""
    random.seed(1)
    data = [["sample", "seen", "smoker", "remark", "IL1α", "count", "hundredths", "large"]]
    samples = [["sample", "arm"]]
    for i in range(12):
        name = f"s{i + 1:02}"
        data.append([name, datetime.date(2021, 1 + i, 3 + i), i % 3 == 0,
                     f"{i}" + ("αβ" if i % 2 else "ab") * 400, random.gauss(0, 1),
                     random.randint(-50, 50), random.randint(-999, 999) / 100,
                     random.randint(1, 9) * 1e12])
        samples.insert(1, [name, "drug" if i % 2 else "placebo"])
    data[3][5] = None
    data[12][7] = None
    data[5][6] = FORMULA_RESULT
    return {"Data": data, "Samples": samples, "Empty": []}


def write_csv(name, rows):
    with open(name, "w", newline="", encoding="utf-8") as file:
        csv.writer(file, lineterminator="\n").writerows(
            [str(cell).upper() if isinstance(cell, bool) else cell for cell in row] for row in rows)


def write_xlsx(sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save("book.xlsx")


def write_xls(sheets):
    book = xlwt.Workbook()
    as_date = xlwt.easyxf(num_format_str="dd/mm/yyyy")
    for title, rows in sheets.items():
        sheet = book.add_sheet(title)
        for r, row in enumerate(rows):
            for c, cell in enumerate(row):
                value = xlwt.Formula("101/8") if cell == FORMULA_RESULT else cell
                style = as_date if isinstance(cell, datetime.date) else xlwt.Style.default_style
                sheet.write(r + 1, c + 2, value, style)
    book.save("book.xls")
    # xlwt stores an empty result with a formula, where Excel would store its value.
    with open("book.xls", "r+b") as file:
        file.seek(file.read().index(b"\x03\0\0\0\0\0\xff\xff"))
        file.write(struct.pack("<d", FORMULA_RESULT))


def record(kind, layout, *fields):
    body = struct.pack("<" + layout, *fields)
    return struct.pack("<HH", kind, len(body)) + body


def write_tiny_xls():
    """What xlwt cannot write: a stream short enough for the mini FAT, a formula that gives text,
    an error, a chart inside the sheet, and cells out of order. After MS-CFB and MS-XLS."""
    begin, end = record(0x809, "HH", 0x600, 5), record(0x0A, "")
    stream = begin + record(0x85, "IHBB1s", 25, 0, 1, 0, b"a") + end + begin
    stream += record(0x204, "3HHB1s", 0, 1, 0, 1, 0, b"y")
    stream += record(0x06, "3H8s", 0, 0, 0, b"\0\0\0\0\0\0\xff\xff")
    stream += record(0x207, "HB1s", 1, 0, b"x")
    stream += begin + record(0x203, "3Hd", 1, 0, 0, 99) + end
    stream += record(0x27E, "3Hi", 2, 0, 0, -325 << 2 | 3) + record(0x205, "3HBB", 2, 1, 0, 7, 1)
    stream += record(0xBD, "2HHiHIH", 1, 0, 0, 4 << 2 | 2, 0, 0x3FF80000, 1) + end

    def sector(*numbers):
        return struct.pack(f"<{len(numbers)}i", *numbers).ljust(512, b"\xff")

    def entry(name, start, size):
        return name.encode("utf-16-le").ljust(116, b"\0") + struct.pack("<iQ", start, size)

    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H10xiiiiiiiii", 0x3E, 3, 0xFFFE, 9, 6, 1, 1, 0, 4096, 2, 1, -2, 0, 0)
    directory = entry("Root Entry", 3, 512) + entry("Workbook", 0, len(stream))
    with open("tiny.xls", "wb") as file:
        file.write(header.ljust(512, b"\xff") + sector(-3, -2, -2, -2) + directory.ljust(512, b"\0")
                   + sector(*range(1, 8), -2) + stream.ljust(512, b"\0"))


def write_merged_xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    rows = [("sample", "x", "y", "diet"), ("a", 1, 5), ("b", 2, 3), ("c", 4, 4), ("d", 3, 9),
            ("e", 8, 1)]
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            sheet.write(r, c, cell)
    sheet.write_merge(1, 3, 3, 3, "chow")
    sheet.write_merge(4, 5, 3, 3, "fat")
    book.save("merged.xls")


def main():
    sheets = make_sheets()
    for row in sheets["Data"][1:]:
        row[4] = float(f"{row[4]:.15g}")  # openpyxl writes no more digits
    write_csv("book-data.csv", sheets["Data"])
    write_csv("book-samples.csv", sheets["Samples"])
    write_xlsx(sheets)
    write_xls(sheets)
    write_tiny_xls()
    write_merged_xls()


main()
