"""A stand-in for the server: typed lines go in, the rows of an 80-column screen come out."""

from tafelrunde.commands.registry import spellings
from tafelrunde.game import Confirm, Picture, Refusal, Viewer, fold, plain
from tafelrunde.output.wrap import wrap

NAMES = ("Anna", "Bert", "Cleo", "Jürgen", "Mmmmmmmmmmmmmmmm")


def viewer(seat=0, **options):
    return Viewer(seat, NAMES, **options)


def rows(text):
    return [
        row for part in text for row in wrap(plain(part), None if isinstance(part, Picture) else 79)
    ]


def prose(text):
    return "\n".join(map(plain, text))


def meant(game, presenter, view, typed, reader):
    """The action line, refusal or shown text for what a player types; None if it is no command."""
    first, *words = fold(typed).split()
    for verb in game.verbs:
        if first in spellings(verb.forms):
            if verb.acts:
                return presenter.parse(verb.name, words, view, reader)
            return presenter.show(verb.name, words, view, reader)
    return presenter.answer([first, *words], view, reader)


def line_of(answer):
    """The line that an answer plays, at once or once it is confirmed."""
    return answer.line if isinstance(answer, Confirm) else answer


def told(presenter, outcome, reader):
    """What a reader is told of a step or a refusal."""
    if isinstance(outcome, Refusal):
        return [presenter.explain(outcome, reader)]
    seen = (event for event in outcome.events if event.visible_to(reader.seat))
    return [line for event in seen for line in presenter.narrate(event, reader)]
