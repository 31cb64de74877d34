"""An analysis as text for a terminal."""

from tafelrunde.game import BOLD, Text, Viewer, paint
from tafelrunde.play.analysis.chart import LEAST_WIDTH, chart
from tafelrunde.play.analysis.results import Analysis
from tafelrunde.play.analysis.sentences import course, sections


def report(analysis: Analysis, viewer: Viewer) -> Text:
    """The whole report for a player or a spectator. Without graphics, words replace the chart."""
    pictured = viewer.graphics and (viewer.width or LEAST_WIDTH) >= LEAST_WIDTH
    lines = [paint(BOLD, f"Analyse der Partie {analysis.id}")]
    lines += chart(analysis, viewer) if pictured else course(analysis, viewer)
    for section in sections(analysis, viewer):
        lines += ["", paint(BOLD, section.title), *section.sentences]
    return lines
