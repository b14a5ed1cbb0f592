import gc
import os
import subprocess
from collections import defaultdict
from pathlib import Path
from statistics import mean

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# Other people's puzzles cannot be shipped, so their checks run only where a copy lies beside us.
PUBLISHED = Path(__file__).parents[2] / "shared" / "data"
collect_ignore = [] if PUBLISHED.is_dir() else ["published"]

# The tests whose cases take longer than this on average. A new test is quick until it is listed.
SLOW_SECONDS = 0.25
SLOW = Path(__file__).with_name("slow.txt")


@pytest.fixture(scope="session")
def shared_data():
    return PUBLISHED


def pytest_make_parametrize_id(val, argname):
    """Every worker must give a test the same name, and gzip's bytes hold the time."""
    return argname if isinstance(val, bytes) else None


def pytest_addoption(parser):
    parser.addoption(
        "--quick", action="store_true", help="Only tests that start no program and are not slow."
    )
    parser.addoption(
        "--list-slow", action="store_true", help=f"With --quick, time all and rewrite {SLOW.name}."
    )


def pytest_configure(config):
    if config.getoption("quick"):
        settings.register_profile("quick", settings.get_profile("seeded"), max_examples=20)
        settings.load_profile("quick")


def _function_of(nodeid):
    return nodeid.partition("[")[0]


def pytest_collection_modifyitems(config, items):
    """Browser and PostgreSQL tests are known by their fixtures, so --quick need not begin them."""
    if not config.getoption("quick"):
        return
    listed = set() if config.getoption("list_slow") else set(SLOW.read_text().splitlines())

    def is_slow(item):
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        return (
            "browser" in item.fixturenames
            or parameters.get("database_url") == "postgres"
            or _function_of(item.nodeid) in listed
        )

    config.hook.pytest_deselected(items=[item for item in items if is_slow(item)])
    items[:] = [item for item in items if not is_slow(item)]


def pytest_collection_finish():
    """Collecting garbage among all that the tests import would stall a test for seconds."""
    gc.freeze()


def pytest_terminal_summary(terminalreporter, config):
    if not config.getoption("list_slow"):
        return
    seconds = defaultdict(lambda: defaultdict(float))
    for outcome in ("", "passed", "skipped"):  # The first holds setting up and tearing down.
        for report in terminalreporter.stats.get(outcome, []):
            seconds[_function_of(report.nodeid)][report.nodeid] += report.duration
    slow = [name for name, cases in seconds.items() if mean(cases.values()) > SLOW_SECONDS]
    SLOW.write_text("".join(f"{name}\n" for name in sorted(slow)))


@pytest.fixture(scope="session", autouse=True)
def _skip_other_programs_when_quick(request):
    """Any other test is skipped at the moment that it would start a program, so none is marked."""

    def skip(*_arguments, **_options):
        pytest.skip("it starts another program")

    with pytest.MonkeyPatch.context() as patch:
        if request.config.getoption("quick"):
            patch.setattr(subprocess.Popen, "__init__", skip)
        yield


def _fail_a_skip_in_ci(report, config):
    if os.environ.get("CI") == "true" and report.skipped and not config.getoption("quick"):
        report.outcome = "failed"
        report.longrepr = f"CI installs everything, so nothing may be skipped: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _fail_a_skip_in_ci((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _fail_a_skip_in_ci((yield), collector.config)
