"""Records of random games, written down as the server does it."""

from random import Random

import msgspec

from tafelrunde.game.chance import commitment
from tafelrunde.play.match import Match
from tafelrunde.play.record import RECORD_FORMAT, Action, Record, RecordedPlayer, checksum
from tafelrunde.play.selfplay import default_roles

SEED = bytes(range(32))
NAMES = ("Anna", "Jürgen", "Clara", "Dirk", "Edda")


def record_of(edition, seats=(0, 1), words=("Mistel und Mond",), seed=SEED):
    rules, random = edition.rules, Random(1)
    roles = default_roles(edition.game, seats)
    first = match = Match.begin(edition, roles, seed, words)
    actions = []
    while turn := rules.turn(match.state):
        line = random.choice(rules.legal(match.state, turn[0]))
        match = match.play(turn[0], line)
        actions.append(Action(turn[0], line, match.drawn))
    return Record(
        format=RECORD_FORMAT,
        id=7,
        game=edition.module,
        rules_version=edition.version,
        settings=msgspec.json.decode(edition.settings_json),
        players=tuple(RecordedPlayer(seat, NAMES[seat], roles[seat], False) for seat in seats),
        started=1_800_000_000,
        ended=1_800_000_600,
        commitment=commitment(seed),
        seed=seed.hex(),
        words=words,
        setup_chance=first.drawn,
        actions=tuple(actions),
        checksum=checksum(actions),
        ending="finished",
        result=as_json(rules.result(match.state)),
    )


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))
