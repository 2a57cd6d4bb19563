"""`read_csv` on files as people save them. Its agreement with R is in cases/files.toml."""

import gzip

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from tests.recorded import DATA
from tidyreg import read_csv
from tidyreg.errors import ArgumentError, DataError, FileError, LimitError, RWarning

PLAIN = "x,g,y\n1,a b,-1.5\n2,é,1200.25\n3,None,4\n"
EXPECTED = pd.DataFrame({"x": [1, 2, 3], "g": ["a b", "é", "None"], "y": [-1.5, 1200.25, 4]})
EUROPEAN = PLAIN.replace(",", ";").replace(".", ",")

SPELLINGS = {
    "old Mac line ends": PLAIN.replace("\n", "\r"),
    "no last line end": PLAIN.strip(),
    "blank lines": "\n \n" + PLAIN.replace("\n", "\n  \n\n"),
    "code fence": f"```csv\n{PLAIN}```\n",
    "title": "A study\n\n" + PLAIN,
    "long preamble": "Study\nby\nall\nof\nus\n" + EUROPEAN,
    "comments": "# By: me, you, him, her\n# On: Monday\n" + PLAIN,
    "headings of groups": "Design,,\n" + PLAIN,
    "line for Excel": "sep=;\n" + EUROPEAN,
    "separator after each line": PLAIN.replace("\n", ",\n"),
    "separator after each row": PLAIN.replace("\n", ",\n").replace("y,", "y"),
    "bare separators below": PLAIN + ",,\n,,",
    "tabs": PLAIN.replace(",", "\t"),
    "bars": PLAIN.replace(",", "|"),
    "blanks": PLAIN.replace("a b", '"a b"').replace(",", " \t "),
    "semicolons with points": PLAIN.replace(",", ";"),
    "spaces round values": PLAIN.replace(",", " , "),
    "quotes": '"' + PLAIN.strip().replace(",", '","').replace("\n", '"\n"') + '"',
    "separate accent": PLAIN.replace("é", "e\u0301"),
    "typographic minus": PLAIN.replace("-", "−"),
    "full-width digits": PLAIN.replace("3", "\uff13"),
    "thousands comma": PLAIN.replace("1200.25", '"1,200.25"'),
    "thousands point": EUROPEAN.replace("1200", "1.200"),
    "thousands space": EUROPEAN.replace("1200", "1\xa0200"),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_spelling_does_not_matter(spelling):
    assert_frame_equal(read_csv(text=SPELLINGS[spelling]), EXPECTED)


@pytest.mark.parametrize("path", sorted(DATA.glob("csv/*")), ids=lambda path: path.name)
def test_sample_files_are_one_table(path):
    assert_frame_equal(read_csv(path), read_csv(DATA / "csv/clean.csv"))


@pytest.mark.parametrize(
    ("word", "encoding", "given"),
    [
        *((word, "utf-8", None) for word in ("à", "°C", "Вого", "8 µm, 91 ㎡")),
        *((word, "cp1252", None) for word in ("à", "°C", "€", "Rië Gödö")),
        ("炬斤", "utf-16", None),
        ("Вого", "cp1251", "CP1251"),
        ("é", "latin-1", "latin1"),
        ("é", "utf-8-sig", "UTF-8-BOM"),
        ("é", "utf-16-le", "UTF-16LE"),
    ],
)
def test_encodings(word, encoding, given, tmp_path):
    path = tmp_path / "table.csv.gz"
    path.write_bytes(gzip.compress(f'"{word}",x\n"{word}",1\n'.encode(encoding)))
    assert read_csv(path, file_encoding=given)[word].tolist() == [word]


def column(values):
    return "x,y\n" + "".join(f'"{value}",1\n' for value in values)


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ([*range(5000), "n/a", *range(5000)], "'x' is text.*'n/a' in row 5001.*na_strings"),
        ([1, 2, 3, 4, "#DIV/0!"], "'x' is text.*'#DIV/0!' in row 5"),
        ([*range(20), *["."] * 30], r"'\.' in row 21"),
        (["1,5", "2,25", "3,75"], "'1,5' in row 1.*dec="),
        (["1,234", "2,345", "3,456"], "'1,234' in row 1.*dec="),
        ([f"{share}%" for share in range(10)], "'0%' in row 1.*plainly"),
        (["Nord", "Sud", "nord"], "both 'Nord' and 'nord'"),
    ],
)
def test_slip_is_named_and_the_text_kept(values, words):
    with pytest.warns(RWarning, match=words):
        frame = read_csv(text=column(values))
    assert frame["x"].tolist() == [str(value) for value in values]
    assert read_csv(text=column(values), col_classes={"x": "character"}).equals(frame)


@pytest.mark.parametrize(
    "values", [["1", "2", "3+"] * 9, ["10%", "20%"] * 9, ["a", "A"], ["0-9", "10-19"], ["1,2", "1"]]
)
def test_codes_are_no_slip(values):
    assert read_csv(text=column(values))["x"].tolist() == values


def test_decimal_mark_settles_what_is_unclear():
    assert read_csv(text=column(["1,234"]), dec=",")["x"][0] == 1.234
    assert read_csv(text=column(["1,234"]), dec=".")["x"][0] == 1234
    assert read_csv(text="x;y\n1,234;1")["x"][0] == 1.234


def test_commas_in_names_and_numbers_do_not_separate():
    assert read_csv(text="mass, kg;height, m\n70,5;1,8").shape == (1, 2)


@pytest.mark.parametrize(("given", "count"), [(-99, 1), ("-99", 1), ([-99, 1], 2), ([], 0)])
def test_na_strings_may_be_numbers(given, count):
    assert read_csv(text="x\n1\n-99", na_strings=given)["x"].isna().sum() == count


def test_true_and_false_in_any_usual_case():
    assert read_csv(text="a,b,c\nTrue,true,T\nFalse,false,F").sum().tolist() == [1, 1, 1]


def test_row_of_totals_is_named():
    with pytest.warns(RWarning, match="'Total', is the sum.*nrows=2"):
        assert len(read_csv(text="g,y\na,1\nb,2\nTotal,3")) == 3
    assert len(read_csv(text="g,y\na,1\nb,2\nTotal,7")) == 3


def test_line_with_stray_separators_is_not_taken_for_the_header():
    with pytest.raises(FileError, match="line 3 has more than the 2 fields"):
        read_csv(text="who,said\nAnn,yes\nBob,well, yes, and no\nCy,no")


@pytest.mark.parametrize(
    ("text", "arguments", "error", "words"),
    [
        (" \n", {}, FileError, "no lines"),
        (PLAIN, {"skip": 9}, FileError, "no lines"),
        ("x,y\n" + "1,2\n" * 9000 + "1,2,3\n", {}, FileError, "line 9002 has more"),
        ('x,y\n1,"a\n2,b\n', {}, FileError, "quote is never closed"),
        ("x," * 100_001, {}, LimitError, "100,000 columns"),
        ("x," * 10_000 + "\n1" * 10_000, {"sep": ","}, LimitError, "far shorter"),
        ("x\na,1\na,2\n", {}, DataError, "Row names must be distinct"),
        (PLAIN, {"col_classes": {"y": "integer"}}, DataError, "'y' cannot be integer.*'-1.5'"),
        (PLAIN, {"col_classes": "Date"}, DataError, "'x' cannot be Date"),
        (PLAIN, {"col_classes": {"Y": "factor"}}, ArgumentError, "Did you mean 'y'"),
        (PLAIN, {"row_names": 0}, ArgumentError, "count from 1"),
        (PLAIN, {"col_names": ["a"]}, ArgumentError, "3 names"),
        (PLAIN, {"sep": ", "}, ArgumentError, "sep must be one"),
        (PLAIN, {"dec": ";"}, ArgumentError, "dec must be"),
        (PLAIN, {"skip": -1}, ArgumentError, "skip must be"),
        (None, {}, ArgumentError, "either a file or text"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_mistakes(text, arguments, error, words):
    with pytest.raises(error, match=words):
        read_csv(text=text, **arguments)


@pytest.mark.parametrize(
    ("contents", "given", "words"),
    [
        (b"PK\3\4", None, "spreadsheet"),
        ((DATA / "r-files/ts.rda").read_bytes(), None, r"load\(\)"),
        (b"x\n\xe9", "UTF-8", "not text in UTF-8"),
        (b"x\n1", "runes", "not text in runes"),
        (b"", None, "no lines"),
    ],
)
def test_file_that_is_no_table(contents, given, words, tmp_path):
    (path := tmp_path / "table.csv").write_bytes(contents)
    with pytest.raises(FileError, match=f"table.csv.*{words}"):
        read_csv(path, file_encoding=given)
