"""Who may join a game, and in which role."""

from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from tafelrunde.game import AnyGame, Level, Refusal, Viewer
from tafelrunde.house.people.names import KNIGHTS
from tafelrunde.house.people.player import Player
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.output.hints import hint, hinted
from tafelrunde.play.edition import Edition
from tafelrunde.store.unfinished import Entrant, TableOptions


def free_role(edition: Edition, others: Sequence[Entrant], wish: str = "") -> str:
    """Pick the next entrant's role. Refuses a full table, and a wish that cannot be met."""
    game = edition.game
    if len(others) >= game.max_players:
        raise Refused(
            Code.TABLE_FULL,
            hinted(
                f"Alle {game.max_players} Plätze sind vergeben.",
                "; 'nebentisch' gibt dir einen freien.",
            ),
        )
    if wish and not game.roles:
        raise Refused(
            Code.BAD_ARGUMENT,
            hint(f"Bei {game.title} genügt 'mitspielen' allein.", "Hier gibt es keine Rollen."),
        )
    role = game.pick_role(wish, [entrant.role for entrant in others])
    if isinstance(role, Refusal):
        said = [edition.presenter.explain(role, Viewer(None, (), hints=h)) for h in (True, False)]
        raise Refused(role.code, hint(*said))
    return role


def require_accounts(options: TableOptions, entrants: Iterable[Entrant]) -> None:
    """Refuse guests in a game over days, since nobody can count on them to come back."""
    for entrant in entrants:
        if options.clock == "fern" and entrant.level is None and entrant.account is None:
            raise Refused(
                Code.ACCOUNT_NEEDED,
                f"Für eine Fernpartie braucht jeder ein Konto, und {entrant.name} ist Gast.",
            )


def with_roles(edition: Edition, entrants: Iterable[Entrant]) -> tuple[Entrant, ...]:
    """The entrants, with a free role given to each who has chosen none."""
    result = list(entrants)
    for place, entrant in enumerate(result):
        if not entrant.role:
            result[place] = replace(entrant, role=free_role(edition, [e for e in result if e.role]))
    return tuple(result)


def bot_name(taken: Collection[str]) -> str:
    names = (f"Bot-{name}" for name in (*KNIGHTS, *range(1, len(taken) + 2)))
    return next(name for name in names if name not in taken)


def new_bots(
    edition: Edition, others: Sequence[Entrant], count: int, level: Level, bringer: Player
) -> list[Entrant]:
    entrants = list(others)
    for _ in range(count):
        role, name = free_role(edition, entrants), bot_name({e.name for e in entrants})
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


def usual_players(game: AnyGame, wanted: int = 2) -> int:
    """The table size nearest to `wanted`. Two are quick to find, and wait little over days."""
    return max(game.min_players, min(game.max_players, wanted))
