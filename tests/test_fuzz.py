"""Our own parsers on mangled input. `TAFELRUNDE_FUZZ_ROUNDS` makes a long run of it."""

import os
import shutil
import sqlite3
import struct
import unicodedata
from contextlib import closing, suppress
from pathlib import Path
from random import Random

import msgspec

from tafelrunde.game.textfile import BadFile
from tafelrunde.net.lines import LineSplitter
from tafelrunde.net.ssh.editor import Editor
from tafelrunde.net.typed import decode
from tafelrunde.play.edition import UnknownGame, current_edition
from tafelrunde.play.recordfile import read_record
from tafelrunde.play.replay import Mismatch
from tafelrunde.play.verify import verify
from tafelrunde.store import wal
from tests.play.games import record_of

ROUNDS = int(os.environ.get("TAFELRUNDE_FUZZ_ROUNDS", 300))
KEYS = [
    *(bytes([byte]) for byte in (*range(33), 0x7F, 0x9B, 0xC3, 0xE4, 0xFF)),
    *(
        text.encode()
        for text in ("a", "sage x", "ä", "漢", "🎲", "\u200d", "\u0301", "\ufe0f", "\u202e")
    ),
    *(
        b"\x1b" + rest
        for rest in (b"[A", b"[B", b"[C", b"[D", b"[3~", b"OH", b"[", b"]0;", b"[200~")
    ),
]
JSON_PIECES = [
    b"-1",
    b"1e999",
    b"9" * 30,
    b"null",
    b"[]",
    b"{}",
    b'"',
    b"\\ud800",
    b"!reseed",
    b"NaN",
]


def keys(random):
    return b"".join(random.choices(KEYS, k=random.randint(1, 30)))


def mangled(random, data, pieces):
    for _ in range(random.randint(1, 3)):
        start = random.randrange(len(data) + 1)
        piece = random.choice(
            [*pieces, b"", random.randbytes(1), data[start // 2 : start // 2 + 9]]
        )
        data = data[:start] + piece + data[start + random.choice([0, 1, len(piece)]) :]
    return data


def test_a_typed_line_is_always_clean_text():
    random, splitter = Random(1), LineSplitter(40)
    for _ in range(10 * ROUNDS):
        for line in filter(None, splitter.feed(keys(random))):
            text, _ = decode(line)
            assert not {"Cc", "Cf", "Cs"} & set(
                map(unicodedata.category, text.replace("\u200d", ""))
            ), line
            assert text == unicodedata.normalize("NFC", text)


def test_the_ssh_editor_takes_any_keys_at_any_width():
    random, editor = Random(2), Editor()
    editor.complete, editor.most_characters = (lambda word: ["sage", "sagenhaft"]), 60
    for _ in range(3 * ROUNDS):
        if random.random() < 0.1:
            editor.resize(random.choice([1, 2, 3, 20, 80]))
            editor.show(b"Hallo\r\n", b"> ", random.random() < 0.2)
        for line in editor.feed(keys(random)).lines:
            assert b"\r" not in line and b"\n" not in line


def test_a_mangled_record_is_refused_or_has_the_same_actions(tmp_path):
    random, path = Random(3), tmp_path / "record.json"
    record = record_of(current_edition("tests.tinygame", {}, Path()), seats=(0, 2))
    text = msgspec.json.encode(record)
    for _ in range(ROUNDS):
        path.write_bytes(mangled(random, text, JSON_PIECES))
        with suppress(BadFile, Mismatch, UnknownGame):
            if (read := read_record(path)).game == record.game:
                verify(read)
                assert [a.line for a in read.actions] == [a.line for a in record.actions]


def test_a_mangled_log_gives_a_verdict(tmp_path):
    random, copy = Random(4), tmp_path / "copy"
    with closing(sqlite3.connect(tmp_path / "db", isolation_level=None)) as db:
        db.executescript("PRAGMA page_size = 512; PRAGMA journal_mode = WAL; CREATE TABLE t (x)")
        for number in range(4):
            db.execute("INSERT INTO t VALUES (?)", (number,))
        log = (tmp_path / "db-wal").read_bytes()
        shutil.copy(tmp_path / "db-shm", f"{copy}-shm")
    for _ in range(ROUNDS):
        data = mangled(random, log, [bytes(4), b"\xff" * 4])
        if random.random() < 0.3:  # a header that is sound and absurd
            head = log[:8] + struct.pack(">I", random.choice([0, 3, 513, 2**32 - 1])) + log[12:24]
            data = head + struct.pack(">II", *wal._checksum(head, "<", (0, 0))) + log[32:]
        Path(f"{copy}-wal").write_bytes(data)
        assert (wal.loss(copy) is None) == data.startswith(log)
