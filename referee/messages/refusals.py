"""Errors whose sentence can be said in any language."""

from referee.messages.catalogue import say
from referee.messages.message import Message, Value
from referee.values import InputError


def refusal(code: str, kind: type[InputError] = InputError, /, **values: Value) -> InputError:
    """An error whose text is the English of `refusal.CODE`."""
    message = Message(f"refusal.{code}", values)
    error = kind(say(message))
    error.sentence = message
    return error


def sentence_of(error: InputError) -> Message:
    """An error with no sentence of its own is the same in every language."""
    return error.sentence if isinstance(error.sentence, Message) else Message.literal(str(error))
