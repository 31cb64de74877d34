"""Records of random games, written down as the server does it."""

from random import Random

import msgspec
from msgspec.structs import replace

from tafelrunde.game.chance import commitment
from tafelrunde.play.match import Match
from tafelrunde.play.record import (
    RECORD_FORMAT,
    Action,
    Record,
    RecordedPlayer,
    RecordedSeed,
    checksum,
)
from tafelrunde.play.selfplay import default_roles

SEED = bytes(range(32))
NEXT_SEED = bytes(range(1, 33))
NAMES = ("Anna", "Jürgen", "Clara", "Dirk", "Edda")


def record_of(edition, seats=(0, 1), words=("Mistel und Mond",), seed=SEED, server=None):
    """`server` has the seat and the line that the server adds, by their place in the actions."""
    rules, random = edition.rules, Random(1)
    roles = default_roles(edition.game, seats)
    first = match = Match.begin(edition, roles, seed, words)
    match, actions, server = replace(match, next_seeds=(NEXT_SEED,)), [], server or {}
    while turn := rules.turn(match.state):
        move = turn[0], random.choice(rules.legal(match.state, turn[0]))
        seat, line = server.get(len(actions), move)
        by = "stand_in" if seat in match.absent and len(actions) not in server else None
        match = match.play(seat, line, by)
        actions.append(Action(seat, line, match.drawn, by))
    reseeds = () if match.next_seeds else (RecordedSeed(commitment(NEXT_SEED), NEXT_SEED.hex()),)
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
        result=as_json(match.counted(rules.result(match.state))),
        reseeds=reseeds,
    )


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))
