"""The figures of one game by which the balance is judged (see docs/performance.md)."""

from collections.abc import Sequence

from druiden.rules.components import Components
from druiden.rules.events import Cast, Scored, Summoned, Took, TurnBegan, VoteBegan
from tafelrunde.game import Event


def measures(components: Components, events: Sequence[Event]) -> dict[str, int]:
    scored = [event for event in events if isinstance(event, Scored)]
    scores = [score for event in scored for score in event.scores]
    summoned = {event.ghost for event in events if isinstance(event, Summoned)}
    cast = {event.spell for event in events if isinstance(event, Cast)}
    playable = [spell for spell in components.spells if spell.effect != "curse"]
    return {
        "rounds": max(event.round for event in events if isinstance(event, TurnBegan)),
        "round_limit": any(isinstance(e, VoteBegan) and e.reason == "last_round" for e in events),
        "sun_wins": any(event.cult == "sonne" for event in scored),
        "potion": any(score.brewed for score in scores),
        "best_score": max((score.total for score in scores), default=0),
        **{f"summoned_{ghost.id}": ghost.id in summoned for ghost in components.ghosts},
        **{f"cast_{spell.id}": spell.id in cast for spell in playable},
        "thief_steals": any(isinstance(e, Took) and e.cause == "thief" and e.count for e in events),
        "curse_counts": any(score.curse for score in scores),
    }
