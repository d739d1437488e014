"""What the doctor found."""

from judge.model.json_form import sandbox_json
from judge.report.json_report import print_document
from judge.report.screen import Screen
from judge.workflows.doctor import Diagnosis


def show_diagnosis(screen: Screen, diagnosis: Diagnosis) -> None:
    screen.say(("Sandbox", "bold"), (f"  {diagnosis.backend} back end", "dim"))
    for name, holds in diagnosis.protections:
        state = ("enforced" if name.endswith("limit") else "refused") if holds else "OPEN"
        screen.say((f"{state:9}", "green" if holds else "bold red"), name, indent=2)
    screen.sandbox_warning(diagnosis.gaps)
    screen.say(("\nToolchains", "bold"))
    for language, installed, works, version, advice in diagnosis.toolchains:
        mark = (
            ("ok", "green") if works else ("BROKEN", "red") if installed else ("missing", "yellow")
        )
        screen.say((f"{mark[0]:9}", mark[1]), f"{language:11} ", (version[:56], "dim"), indent=2)
        if advice:
            screen.say(advice, indent=11)


def print_diagnosis(diagnosis: Diagnosis) -> None:
    print_document(
        {
            "backend": diagnosis.backend,
            "sandbox": sandbox_json(diagnosis.gaps),
            "protections": [each._asdict() for each in diagnosis.protections],
            "toolchains": [each._asdict() for each in diagnosis.toolchains],
        }
    )
