from contextlib import ExitStack

import pytest

pytest.register_assert_rewrite("tests.helpers")

from judge.grading.building import GradingOptions  # noqa: E402
from judge.grading.services import start_services  # noqa: E402
from tests.helpers import unavailable  # noqa: E402

pytest_plugins = ["pytester"]


@pytest.fixture(scope="session", autouse=True)
def _own_environment(tmp_path_factory, worker_id):
    own = tmp_path_factory.getbasetemp()
    shared_by_workers = own if worker_id == "master" else own.parent
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUDGE_CACHE", str(shared_by_workers / "cache"))
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        for name in ("GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY", "FORCE_COLOR", "NO_COLOR", "COLUMNS"):
            patch.delenv(name, raising=False)
        for name in ("JUDGE_BACKEND", "JUDGE_LANGUAGES"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(scope="session")
def services(_own_environment):
    with start_services(GradingOptions(jobs=2)) as services:
        yield services


@pytest.fixture(scope="session")
def confined(services):
    if services.pool.gaps:
        unavailable("; ".join(services.pool.gaps))
    return services


@pytest.fixture(scope="session", params=["launcher", "psutil"])
def each_backend(request, _own_environment):
    with ExitStack() as stack:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("JUDGE_BACKEND", request.param)
            services = stack.enter_context(start_services(GradingOptions(jobs=2)))
        if services.pool.backend.name != request.param:
            unavailable(services.pool.backend.reason)
        yield services
