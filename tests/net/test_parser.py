"""net/parser.py relies on private names of telnetlib3. These tests say which of them changed."""

import ast
import inspect
import textwrap

import pytest
from telnetlib3 import _base
from telnetlib3.stream_writer import TelnetWriter

from tafelrunde.net.negotiation import Negotiator
from tafelrunde.net.parser import Parser
from tests.process import ROOT

ADVICE = "telnetlib3 has changed; adapt tafelrunde/net/parser.py"
METHODS_IN_USE = [
    *("feed_byte", "is_oob", "mode", "server", "iac", "send_mssp"),
    *("request_ttype", "request_charset", "handle_subnegotiation", "_force_binary_on_protocol"),
    *("_handle_sb_ttype", "_handle_sb_naws", "_handle_sb_charset"),
]
LINEMODE_ONLY = {"_linemode", "slctab", "_slc_callback"}
"""Read only under an option that the server refuses."""


def attributes_read(function, of):
    """The attributes that the function reads from its variable of that name."""
    source = inspect.getsource(getattr(function, "fget", function))
    return {
        node.attr
        for node in ast.walk(ast.parse(textwrap.dedent(source)))
        if isinstance(node, ast.Attribute)
        and isinstance(node.ctx, ast.Load)
        and ast.unparse(node.value) == of
    }


def lacking(names):
    negotiator = Negotiator(peer=None)
    return {name for name in names - LINEMODE_ONLY if not hasattr(negotiator, name)}


def private_names_replaced():
    names = {*vars(Parser), *vars(Negotiator(peer=None))}
    own = {"_abc_impl", "_replies", "_continues_oversized_subnegotiation", "_lacks_iac_before"}
    own |= set(Negotiator.__init__.__code__.co_names)
    return {name for name in names - own if name.startswith("_") and not name.startswith("__")}


def test_the_library_still_reads_each_private_name_that_the_parser_supplies():
    read = attributes_read(_base._process_data_chunk, of="writer")
    for name in METHODS_IN_USE:
        read |= attributes_read(getattr(TelnetWriter, name), of="self")
    assert private_names_replaced() - read == set(), f"{ADVICE}: these are no longer read"


@pytest.mark.parametrize("name", METHODS_IN_USE)
def test_the_parser_supplies_all_that_the_library_reads(name):
    assert hasattr(TelnetWriter, name), f"{ADVICE}: TelnetWriter.{name} is gone"
    missing = lacking(attributes_read(getattr(TelnetWriter, name), of="self"))
    assert missing == set(), f"{ADVICE}: TelnetWriter.{name} reads what the parser does not set"


def test_the_function_that_separates_commands_from_text_is_unchanged():
    function = _base._process_data_chunk
    parameters = list(inspect.signature(function).parameters)
    assert parameters == ["data", "writer", "reader", "slc_special", "log_fn"], ADVICE
    assert attributes_read(function, of="reader") == {"feed_data"}, ADVICE
    assert lacking(attributes_read(function, of="writer")) == set(), ADVICE


def test_no_other_module_uses_a_private_name_of_the_library():
    private = {name for name in dir(TelnetWriter) if name[0] == "_" and name[1] != "_"}
    private |= private_names_replaced()
    users = set()
    for path in (ROOT / "tafelrunde").rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        if "from telnetlib3" in source or "import telnetlib3" in source:
            nodes = ast.walk(ast.parse(source))
            names = {getattr(node, "attr", None) or getattr(node, "name", None) for node in nodes}
            if names & private or "telnetlib3._" in source:
                users.add(path.relative_to(ROOT).as_posix())
    assert users == {"tafelrunde/net/parser.py"}
