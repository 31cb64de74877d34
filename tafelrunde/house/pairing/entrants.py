"""Who may join a round, and as what."""

from collections.abc import Sequence

from msgspec.structs import replace

from tafelrunde.game import Level, Refusal, Viewer
from tafelrunde.house.people.names import KNIGHTS
from tafelrunde.house.people.player import Player
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.play.edition import Edition
from tafelrunde.store.rounds import Entrant


def free_role(edition: Edition, others: Sequence[Entrant], wish: str = "") -> str:
    """The role of one more entrant. Refuses at a full table, and a wish that cannot be met."""
    game = edition.game
    if len(others) >= game.max_players:
        raise Refused(
            Code.TABLE_FULL,
            f"Alle {game.max_players} Plätze sind vergeben; 'nebentisch' gibt dir einen freien.",
        )
    if wish and not game.roles:
        raise Refused(Code.BAD_ARGUMENT, f"Bei {game.title} genügt 'mitspielen' allein.")
    role = game.pick_role(wish, [entrant.role for entrant in others])
    if isinstance(role, Refusal):
        raise Refused(role.code, edition.presenter.explain(role, Viewer(None, ())))
    return role


def new_bots(
    edition: Edition, others: Sequence[Entrant], count: int, level: Level, bringer: Player
) -> list[Entrant]:
    entrants = list(others)
    for _ in range(count):
        role, taken = free_role(edition, entrants), {entrant.name for entrant in entrants}
        names = (f"Bot-{name}" for name in (*KNIGHTS, *range(len(taken) + 1)))
        name = next(name for name in names if name not in taken)
        entrants.append(Entrant(name, role, level=level, brought_by=bringer.identity))
    return entrants[len(others) :]


def returning(
    edition: Edition, others: Sequence[Entrant], wanted: Sequence[Entrant], asker: Player
) -> list[Entrant]:
    """As many of the `wanted` as fit beside the `others`, in their old roles where those are free.

    The asker comes first, and is refused if there is no room. Bots come last.
    """
    entrants = list(others)
    for old in sorted(wanted, key=lambda e: (not asker.entered_as(e), e.level is not None)):
        has_room = len(entrants) < edition.game.max_players
        if all(e.name != old.name for e in entrants) and (has_room or asker.entered_as(old)):
            keeps_role = has_room and all(e.role != old.role for e in entrants)
            role = old.role if keeps_role else free_role(edition, entrants)
            entrants.append(replace(old, role=role, brought_by=old.level and asker.identity))
    return entrants[len(others) :]
