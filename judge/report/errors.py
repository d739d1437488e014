"""Says why a command could not finish."""

from judge.report.screen import Screen


def report_error(message: str, exit_code: int, *, as_json: bool) -> None:
    Screen(errors=True).error(message)
    if as_json:
        from judge.report.json_report import print_document

        print_document({"error": message, "exit_code": exit_code})
