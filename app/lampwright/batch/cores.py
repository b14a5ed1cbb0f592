"""How many cores this process may use."""

import math
import os
from collections.abc import Iterator
from pathlib import Path


def available_cores(root: Path = Path("/")) -> int:
    """A container sees every core of its host, so its CPU quota counts as well as the affinity."""
    affinity = getattr(os, "sched_getaffinity", None)
    cores = len(affinity(0)) if affinity else os.cpu_count() or 1
    quotas = [quota for group in _control_groups(root) if (quota := _quota(group))]
    return min([cores, *quotas])


def _control_groups(root: Path) -> Iterator[Path]:
    """The folders of this process's CPU group and of each group above it."""
    for line in _read(root / "proc/self/cgroup").splitlines():
        _, controllers, name = line.split(":", 2)
        if not controllers or "cpu" in controllers.split(","):
            mount = root / "sys/fs/cgroup" / ("cpu" if controllers else "")
            group = Path(name.lstrip("/"))
            yield from (mount / part for part in (group, *group.parents))


def _quota(group: Path) -> int | None:
    version_1 = f"{_read(group / 'cpu.cfs_quota_us')} {_read(group / 'cpu.cfs_period_us')}"
    match (_read(group / "cpu.max") or version_1).split():
        case [quota, period] if quota.isdigit():
            return math.ceil(int(quota) / int(period))
    return None


def _read(path: Path) -> str:
    try:
        return path.read_text()
    except OSError:
        return ""
