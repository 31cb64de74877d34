"""The pages of the metrics port. Imported only if that port is configured."""

from collections.abc import Iterator
from dataclasses import dataclass
from http import HTTPStatus

from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from tafelrunde.admin.health import Health
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.runtime.meter import Meter, resident_bytes
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.house.tables.bots import BotPool
from tafelrunde.house.tables.tables import Tables
from tafelrunde.net.pages import Page
from tafelrunde.store.database import Database

_QUANTILES = {"p50": "0.5", "p99": "0.99", "max": "1"}


@dataclass(eq=False)
class MetricsPages(Collector):
    """Serves metrics from what the server counts anyway, so that a scraper does not slow play."""

    _health: Health
    _meter: Meter
    _roster: Roster
    _sessions: Sessions
    _tables: Tables
    _database: Database
    _bots: BotPool

    def metrics_page(self) -> Page:
        registry = CollectorRegistry()
        registry.register(self)
        return Page(generate_latest(registry), content_type=CONTENT_TYPE_LATEST)

    def health_page(self) -> Page:
        problems = self._health.problems()
        status = HTTPStatus.SERVICE_UNAVAILABLE if problems else HTTPStatus.OK
        text = "".join(f"{line}\n" for line in problems or ["ok"])
        return Page(text.encode(errors="backslashreplace"), status)

    def collect(self) -> Iterator[Metric]:
        health, meter, database, bots = self._health, self._meter, self._database, self._bots
        gauges = (
            ("healthy", "1 unless `health` names a problem", not health.problems()),
            ("saving", "1 while saving works", not health.saving_problem()),
            ("start_time_seconds", "Unix time of the start", meter.started_at),
            ("players", "Players who are logged in", len(self._roster.online)),
            ("connections", "Open connections", len(self._sessions.all)),
            ("tables", "Tables with a running game", len(self._tables)),
            ("memory_bytes", "Resident memory", resident_bytes()),
            ("database_bytes", "Size of the database with its log", database.folder.size()),
            ("disk_free_bytes", "Free space in the data folder", health.free_disk_bytes()),
            ("backup_age_seconds", "Age of the last backup", health.backup_age_seconds()),
            ("bot_worker_up", "0 while it stalls or is down", bots.state in ("unused", "working")),
        )
        for name, meaning, value in gauges:
            yield GaugeMetricFamily(f"tafelrunde_{name}", meaning, value)
        counters = (
            ("commands", "Commands answered", meter.commands),
            ("commits", "Commits that succeeded", database.commits),
            ("commit_failures", "Commits that failed", database.failed_commits),
            ("commit_seconds", "Time that commits took", database.commit_seconds),
            ("bot_workers_lost", "Workers that died or froze", bots.workers_lost),
            ("log_lines_dropped", "Log lines that nothing read", health.dropped_log_lines()),
        )
        for name, meaning, total in counters:
            yield CounterMetricFamily(f"tafelrunde_{name}", meaning, total)
        latency = Metric("tafelrunde_latency_seconds", "Time to answer recent commands", "summary")
        for name, seconds in meter.percentiles().items():
            latency.add_sample(latency.name, {"quantile": _QUANTILES[name]}, seconds)
        yield latency
