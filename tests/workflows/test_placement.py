import csv
import io
import os
import re
import shutil
import unicodedata
import zipfile

import pytest

from judge.languages.table import Languages
from judge.model.errors import BadInput
from judge.problem.lookup import known_folders, names_of
from judge.workflows.batch.placement import place
from judge.workflows.batch.problem_names import ProblemNames
from judge.workflows.batch.reader import Wishes
from judge.workflows.batch.roster import Roster
from judge.workflows.batch.tree import read_tree
from tests.helpers import SUM, judge, judge_json, sum_problem, write


def placement_of(tmp_path, paths, **wishes):
    folder = write(
        tmp_path / "class", dict.fromkeys(paths, SUM) if isinstance(paths, list) else paths
    )
    names = ProblemNames({each.name: list(names_of(each)) for each in known_folders()})
    return place(read_tree(folder), names, Languages(), Wishes(**wishes), is_zip=False)


def pairs(placement):
    return sorted((each.problem, each.author) for each in placement.submissions)


def zip_of(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as opened:
        for name, content in files.items():
            opened.writestr(name, content)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("path", "wanted"),
    [
        ("민수/king.py", ("king", "민수")),
        ("king/alice.cpp", ("king", "alice")),
        ("백준/Gold/13459.\u2005구슬\u2005탈출/구슬\u2005탈출.py", ("marble-escape", "class")),
        (unicodedata.normalize("NFD", "지우/백준/구슬탈출.py"), ("marble-escape", "지우")),
        ("week1/bob/BOJ1986_v2.java", ("chess", "bob")),
        ("과제1/2학년 3반/강호/king.py", ("king", "강호")),
        ("king_서준 (1).py", ("king", "서준")),
        ("킹_최종.py.txt", ("king", "class")),
        ("carol_1063.py", ("king", "carol")),
        ("20231234/1063번.py", ("king", "20231234")),
        ("Stephen King/chess.py", ("chess", "Stephen King")),
        ("al/01063.py", ("king", "al")),
        ("30412_park_king.py", ("king", "30412_park")),
        ("al/king_bfs.py", ("king", "al")),
        ("al/my_king.py", ("king", "al")),
        ("al/al_king.py", ("king", "al")),
        ("al_king_v2.py", ("king", "al")),
        ("al_1063_2_final.py", ("king", "al")),
        ("marble-escape/al.py", ("marble-escape", "al")),
        ("김민수_1063번.py", ("king", "김민수")),
        ("20231063_이서연_구슬탈출.py", ("marble-escape", "20231063_이서연")),
        ("my_king_solution - Bo Li.py", ("king", "Bo Li")),
        ("king(1) - Bo Li.py", ("king", "Bo Li")),
        ("al/구슬탈출2.py", None),
        ("swea_1986.cpp", None),
        ("al/Programmers/체스.py", None),
        ("CodeTree/술래잡기_체스.java", None),
        ("al/술래잡기_체스.java", None),
        ("al/1018_chess_board.py", None),
        ("a/13460. 구슬 탈출 2/구슬 탈출 2.py", None),
        ("a/구슬 탈출 2.py", None),
        ("a/11063.py", None),
        ("a/working.py", None),
        ("king/chess.py", None),
    ],
)
def test_a_guess_from_one_path(tmp_path, path, wanted):
    assert pairs(placement_of(tmp_path, [path])) == ([wanted] if wanted else [])


@pytest.mark.parametrize(
    ("layout", "paths", "authors"),
    [
        (
            "Canvas",
            ["doejane_12345_67890_king-1.py", "kingmartin_LATE_77_67999_King.java"],
            ["doejane", "kingmartin"],
        ),
        ("Canvas", ["kim_11_500_king.py", "kim_12_501_king.py"], ["kim (11)", "kim (12)"]),
        ("Moodle", ["Chess Lee_123458_assignsubmission_file_/king.py"], ["Chess Lee"]),
        ("Moodle", ["hw/이 수_12_assignsubmission_file/src/1063.c"], ["이 수"]),
        (
            "Blackboard",
            [
                "HW_1_j_doe_attempt_2026-03-02-10-15-00_king.py",
                "HW_1_j_doe_attempt_2026-03-02-10-15-00.txt",
                "HW_1_al_attempt_2026-03-02-11-00-00_king.py",
            ],
            ["al", "j_doe"],
        ),
        ("Autolab", ["a_b@x.edu_2_king.py", "c@x.edu_11_king.py"], ["a_b@x.edu", "c@x.edu"]),
        (
            "GitHub Classroom",
            ["king-alee/king.py", "king-alee/util.py", "king-b-park/tests/test_solution.py"],
            ["alee"],
        ),
        ("GitHub Classroom", ["all/hw-1-alee/src/king.py", "all/hw-1-al/king.py"], ["al", "alee"]),
        ("GitHub Classroom", ["king-al/king.py", "king-chess-fan/king.py"], ["al", "chess-fan"]),
        (
            "guessed",
            ["CS/Red/al/king.py", "CS/Red/bo/king.py", "CS/X1/cy/king.py"],
            ["al", "bo", "cy"],
        ),
        (
            "guessed",
            ["정보/10101 민수 킹.py", "정보/10102 서연 1063번.py"],
            ["10101 민수", "10102 서연"],
        ),
        ("guessed", ["al/bfs/king.py", "al/dfs/king.py", "al/king_x1y.py"], ["al"] * 3),
        ("guessed", ["1반/민수/king.py", "2반/민수/king.py"], ["민수 (1반)", "민수 (2반)"]),
        ("guessed", ["킹/김 민수.py", "킹/김민수_풀이2.py", "킹/김민수(수정).py"], ["김 민수"] * 3),
        ("guessed", ["Period 1/al/king.py", "1조/bo/king.py"], ["al", "bo"]),
        ("guessed", ["lee/king.py", "lee-2/king.py", "Al New/king.py"], ["Al New", "lee", "lee-2"]),
        ("guessed", ["king/kim.py", "king/kim_j.py"], ["kim", "kim_j"]),
        ("guessed", ["al/" + "src/" * 12 + "king.py"], ["al"]),
        ("guessed", ["team-a/king.py", "team-b/king.py"], ["team-a", "team-b"]),
        ("guessed", ["week-1/al/king.py", "week-2/bo/king.py"], ["al", "bo"]),
        ("guessed", ["king/al.py", "king/al_2.py", "king/al_final.py"], ["al"] * 3),
        ("guessed", ["king/student_1.py", "king/student_2.py"], ["student_1", "student_2"]),
    ],
)
def test_a_layout_is_recognised_from_the_whole_tree(tmp_path, layout, paths, authors):
    placement = placement_of(tmp_path, paths)
    assert (placement.layout, pairs(placement)) == (layout, [("king", name) for name in authors])


@pytest.mark.parametrize(
    "paths",
    [
        ["Martin King_123458_assignsubmission_file_/moves.py", "Al_2_assignsubmission_file_/a.py"],
        ["Martin King/moves.py", "Al/a.py"],
    ],
)
def test_a_name_is_not_taken_for_the_problem(tmp_path, paths):
    placement = placement_of(tmp_path, paths, problems=["king"])
    assert pairs(placement) == [("king", "Al"), ("king", "Martin King")]


@pytest.mark.parametrize(
    ("pattern", "path", "wanted"),
    [
        ("*/{author}/{problem}.*", "red team/al/king.py", ("king", "al")),
        ("{author}_{problem}.*", "kim_min_marble_escape.py", ("marble-escape", "kim_min")),
        ("{problem}/{author}.*", "1063/jane.doe.py.txt", ("king", "jane.doe")),
        ("{author}/*_{problem}.*", "al/horse_king.py", ("king", "al")),
        ("{author}/{problem}", "al/chess/deep/a.py", ("chess", "al")),
        ("**/{author}/src/**", "x/y/al/src/king.py", ("king", "al")),
        ("{id}-{author}/*", "7-[a]/king.py", ("king", "[a]")),
    ],
)
def test_a_stated_pattern(tmp_path, pattern, path, wanted):
    assert pairs(placement_of(tmp_path, [path], patterns=[pattern])) == [wanted]


@pytest.mark.parametrize(
    ("pattern", "words"), [("{autor}", "'author'"), ("{id}{id}", "once"), ("*a" * 20, "at most")]
)
def test_a_bad_pattern(tmp_path, pattern, words):
    with pytest.raises(BadInput, match=words):
        placement_of(tmp_path, ["a/king.py"], patterns=[pattern])


@pytest.mark.parametrize("path", ["w1/al/king.py", "king/al.py", "al - 1063.py", "king_al.py"])
def test_the_pattern_that_a_guess_reports_gives_the_same(tmp_path, path):
    guessed = placement_of(tmp_path, [path])
    assert pairs(placement_of(tmp_path, [], patterns=list(guessed.patterns))) == pairs(guessed)


def test_repositories_of_several_assignments(tmp_path):
    placement = placement_of(tmp_path, ["king-al/a.py", "marble-escape-al/b.py", "notes/c.py"])
    assert pairs(placement) == [("king", "al"), ("marble-escape", "al")]


def test_words_before_a_number_are_no_authors_in_ones_own_folder(tmp_path):
    placement = placement_of(tmp_path, ["al/algo_1063.py", "al/study_1986.py"])
    assert pairs(placement) == [("chess", "al"), ("king", "al")]


def test_chosen_problems(tmp_path):
    paths = ["al/king.py", "al/chess.py", "al/marble-escape.py"]
    assert pairs(placement_of(tmp_path, paths, problems=["king"])) == [("king", "al")]
    assert len(placement_of(tmp_path, paths, problems=["king", "chess"]).submissions) == 2


@pytest.mark.parametrize("sent", ["bo/king.pdf", "bo/report.docx", "bo_king.pdf", "bo/king.zip"])
def test_an_author_with_no_code_still_appears(tmp_path, sent):
    placement = placement_of(tmp_path, ["al/king.py", "al/king.pdf", sent])
    assert (placement.authors, [path for path, _ in placement.unplaced]) == (["al", "bo"], [sent])


ROSTER = "Last name,First name,ID,Email\nDoe,Jane,0012345,jd@x.edu\n김,민수,2,km@x.edu\nRoe,Al,3,\n"


@pytest.mark.parametrize(
    "saved",
    [
        ROSTER.encode(),
        (ROSTER.replace("0012345", "12345.0") + "---").encode(),
        ROSTER.replace("\n", "\r\n").encode("utf-8-sig"),
        ROSTER.replace(",", ";").encode("cp949"),
        ROSTER.replace(",", "\t").encode("utf-16"),
        re.sub(r"[^\t\n]+", r'"\g<0>"', ROSTER.replace(",", "\t")).encode(),
        ("sep=;\n" + ROSTER.replace(",", ";") + ";;;\n").encode(),
    ],
)
def test_a_roster_as_excel_saves_it(tmp_path, saved):
    roster = Roster(write(tmp_path, {"r.csv": saved}) / "r.csv")
    paths = [
        "janedoe/king.py",
        "jd/chess.py",
        "12345_x_king.py",
        "b반/김민수/king.py",
        "zed/king.py",
    ]
    placement = placement_of(tmp_path, paths, roster=roster)
    assert placement.authors == ["Doe Jane", "김 민수", "Roe Al"]
    assert sorted(each.author for each in placement.submissions) == ["Doe Jane"] * 3 + ["김 민수"]
    assert placement.unplaced == [("zed/king.py", "'zed' matches no one on the roster")]


def test_namesakes_on_a_roster_are_not_guessed_between(tmp_path):
    roster = Roster(write(tmp_path, {"r.csv": "이름,학번\n민수,30101\n민수,30102\n"}) / "r.csv")
    placement = placement_of(tmp_path, ["민수/king.py", "30102_민수/king.py"], roster=roster)
    assert pairs(placement) == [("king", "민수 (30102)")]
    assert "could be 민수 (30101) or 민수 (30102)" in placement.unplaced[0].reason


@pytest.fixture
def room(tmp_path):
    sum_problem(tmp_path / "problems/sum", **{"cases/big.in": "7041 1", "cases/big.ans": "7042"})
    return tmp_path


def totals(room, *arguments):
    return {
        r["author"]: r["total"] for r in judge_json("grade", *arguments, cwd=room)["scoreboard"]
    }


def test_a_zip_of_zips_works_as_the_folder_does(room):
    modules = {"hw/sum.py": "import util", "hw/util.py": SUM}
    files = {"al.zip": zip_of(modules), "bo.zip": zip_of({"../sum.py": SUM}), "cy/sum.py": "1"}
    write(room / "class", files)
    shutil.make_archive(room / "download", "zip", room, "class")
    for source in ("class", "download.zip"):
        document = judge_json("grade", source, cwd=room, code=1)
        assert [(r["solution"], r["author"], r["verdict"]) for r in document["results"]] == [
            ("al.zip/hw/sum.py", "al", "AC"),
            ("cy/sum.py", "cy", "WA"),
        ]
        assert "outside" in document["unplaced"][0]["reason"]


def test_names_in_a_zip_from_korean_windows(room):
    raw = zip_of({"AAAAAA/sum.py": SUM, "BBBBBB/sum.py": SUM})
    for marker, name in ((b"AAAAAA", "김민수"), (b"BBBBBB", "박서준")):
        raw = raw.replace(marker, name.encode("cp949"))
    write(room, {"class.zip": raw})
    assert totals(room, "class.zip") == {"김민수": 1, "박서준": 1}


def test_nobody_imports_a_classmates_file(room):
    write(room / "class", {"sum/al.py": SUM, "sum/bo.py": "import al"})
    assert totals(room, "class") == {"al": 1, "bo": 0}


def test_the_best_or_the_last_attempt_counts(room):
    files = {"al_10_99_sum.py": SUM, "al_10_100_sum-1.py": "1"}
    write(room / "class", files | {"bo_11_98_sum.py": "1", "bo_11_101_sum-1.py": SUM})
    os.utime(room / "class/al_10_100_sum-1.py", (0, 0))
    assert totals(room, "class") == {"al": 1, "bo": 1}
    assert totals(room, "class", "--attempt=last") == {"al": 0, "bo": 1}


def test_a_dry_run_grades_nothing(room):
    write(room / "class", {"al_10_99_sum.py": "1"})
    out = judge("grade", "class", "--dry-run", "--journal=j", cwd=room, code=0).stdout
    assert ("Layout: Canvas" in out, "al_10_99_sum.py" in out) == (True, True)
    assert not (room / "j").exists()


def test_a_students_page_has_only_their_own_and_can_hide_cases(room):
    echo = "import sys; text = input(); print(3); sys.exit(text if text != '1 2' else 0)"
    write(room, {"class/al/sum.py": echo, "class/bo/sum.py": SUM, "r.csv": "al\nbo\n../cy\n"})
    judge("grade", "class", "--roster=r.csv", "--pages=open", cwd=room, code=1)
    judge("grade", "class", "--pages=hidden", "--hide-cases", cwd=room, code=1)
    assert sorted(os.listdir(room / "open")) == ["_cy.html", "al.html", "bo.html"]
    shown, hidden = ((room / name / "al.html").read_text() for name in ("open", "hidden"))
    assert ("7041 1" in shown, "bo/sum.py" in shown) == (True, False)
    assert ("7041" in hidden, "cases/big" in hidden, "a hidden case" in hidden) == (
        False,
        False,
        True,
    )


def test_many_other_files_are_summed_up(room):
    write(room / "class", {f"al/other{n}x.py": "" for n in range(300)} | {"al/sum.py": SUM})
    out = judge("grade", "class", "--csv=a.csv", "--html=a.html", cwd=room, code=0).stdout
    rows = list(csv.DictReader((room / "a.csv").read_text("utf-8-sig").splitlines()))
    assert (len(rows), rows[-1]["message"][:26]) == (5, "Not placed: 297 more files")
    page = (room / "a.html").read_text()
    assert "Its path names no problem (300 files)" in out
    assert page.index("<h2>Scoreboard") < page.index("(300 files)")


def test_namesakes_with_nothing_else_keep_their_own_rows(tmp_path):
    roster = Roster(write(tmp_path, {"r.csv": "al,2\nal,\n"}) / "r.csv")
    assert roster.students == ["al (2)", "al (row 2)"]


def test_a_problems_name_is_not_a_students(tmp_path):
    roster = Roster(write(tmp_path, {"r.csv": "Martin,King"}) / "r.csv")
    assert placement_of(tmp_path, ["stranger/king.py"], roster=roster).submissions == []


def test_class_and_number_tell_namesakes_on_a_roster_apart(tmp_path):
    saved = "Klasse;Nr;Schüler\n1;7;민수\n2;7;민수\n1;8;서연\n"
    roster = Roster(write(tmp_path, {"r.csv": saved}) / "r.csv")
    placement = placement_of(
        tmp_path, ["2반/07번 민수/킹.py", "1반/08번 서연/킹.py"], roster=roster
    )
    assert (len(placement.authors), pairs(placement)) == (
        3,
        [("king", "민수 (2)"), ("king", "서연")],
    )
