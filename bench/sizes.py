"""How large and how long each scenario is."""

from msgspec import Struct
from msgspec.structs import replace


class Sizes(Struct, frozen=True):
    repeats: int = 5
    saturated_tables: int = 100
    spectators: int = 1000
    browser_tables: int = 500
    crowd_tables: int = 2500
    druiden_share: float = 0.25
    """Of the tables in a crowd. The others play Eladin."""
    table_rate: float = 1.0
    """Actions a second at each table of the crowd."""
    head_start: tuple[int, int] = (20, 100)
    """Each table of a crowd first plays between this many actions."""
    whole_games: bool = True
    """Whether saturated tables first spread out over all stages of a game."""
    logins: int = 200
    ssh_logins: int = 100
    bots: int = 100
    bot_delay_seconds: float = 1.0
    analyses: int = 100
    listings: int = 200
    shouts: int = 10
    soak_tables: int = 250
    visit_seconds: float = 20
    """How long a party of the soak stays, on average."""
    sleepers: int = 100_000
    wakings: int = 2000
    overdue: int = 10_000
    awake_tables: int = 250
    """Sleeping games, how many are visited, how many run out of time, and the live ones beside."""

    slice_seconds: float = 1.5
    scaling_seconds: float = 4
    crowd_seconds: float = 120
    side_seconds: float = 15
    """For idling, and for what goes on beside the crowd."""
    soak_seconds: float = 600
    abuse_seconds: float = 12

    def lasting_at_most(self, seconds: float) -> "Sizes":
        return replace(
            self,
            slice_seconds=min(self.slice_seconds, seconds / self.repeats),
            scaling_seconds=min(self.scaling_seconds, seconds / self.repeats),
            crowd_seconds=min(self.crowd_seconds, seconds),
            side_seconds=min(self.side_seconds, seconds),
            soak_seconds=min(self.soak_seconds, seconds),
            abuse_seconds=min(self.abuse_seconds, seconds),
        )


QUICK = Sizes(
    repeats=1,
    saturated_tables=3,
    spectators=10,
    browser_tables=3,
    crowd_tables=20,
    table_rate=10,
    head_start=(5, 40),
    whole_games=False,
    logins=3,
    ssh_logins=3,
    bots=4,
    bot_delay_seconds=0.01,
    analyses=1,
    listings=3,
    shouts=2,
    soak_tables=4,
    visit_seconds=0.3,
    sleepers=120,
    wakings=20,
    overdue=30,
    awake_tables=3,
    slice_seconds=0.3,
    scaling_seconds=0.3,
    crowd_seconds=0.5,
    side_seconds=0.5,
    soak_seconds=1.5,
    abuse_seconds=0.3,
)
