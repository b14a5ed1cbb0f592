import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# Other people's puzzles cannot be shipped, so their checks run only where a copy lies beside us.
PUBLISHED = Path(__file__).parents[2] / "shared" / "data"
collect_ignore = [] if PUBLISHED.is_dir() else ["published"]


@pytest.fixture(scope="session")
def shared_data():
    return PUBLISHED


def _fail_a_skip_in_ci(report):
    if os.environ.get("CI") == "true" and report.skipped:
        report.outcome = "failed"
        report.longrepr = f"CI installs everything, so nothing may be skipped: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_a_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_a_skip_in_ci((yield))
