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


def main():
    sheets = make_sheets()
    for row in sheets["Data"][1:]:
        row[4] = float(f"{row[4]:.15g}")  # openpyxl writes no more digits
    write_csv("book-data.csv", sheets["Data"])
    write_csv("book-samples.csv", sheets["Samples"])
    write_xlsx(sheets)
    write_xls(sheets)


main()
