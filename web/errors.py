"""Every refusal has one shape: a status, a code for programs and a sentence for people."""

from collections.abc import Mapping
from enum import StrEnum

from fastapi.responses import JSONResponse
from pydantic import BaseModel

from referee.messages import Message, say


class Code(StrEnum):
    """Why a request was refused."""

    UNAUTHORISED = "unauthorised"
    FORBIDDEN = "forbidden"
    FOREIGN = "foreign"
    NOT_FOUND = "not-found"
    WRONG_METHOD = "wrong-method"
    TOO_SLOW = "too-slow"
    STALE = "stale"
    CONFLICT = "conflict"
    TOO_LARGE = "too-large"
    INVALID = "invalid"
    TOO_MANY = "too-many"
    INTERNAL = "internal"
    NOT_SAVED = "not-saved"


STATUS = {
    Code.UNAUTHORISED: 401,
    Code.FORBIDDEN: 403,
    Code.FOREIGN: 403,
    Code.NOT_FOUND: 404,
    Code.WRONG_METHOD: 405,
    Code.TOO_SLOW: 408,
    Code.STALE: 409,
    Code.CONFLICT: 409,
    Code.TOO_LARGE: 413,
    Code.INVALID: 422,
    Code.TOO_MANY: 429,
    Code.INTERNAL: 500,
    Code.NOT_SAVED: 507,
}
_SAID_BY_THE_GIST = (Code.UNAUTHORISED, Code.FORBIDDEN, Code.TOO_SLOW, Code.TOO_MANY, Code.INTERNAL)


class Error(BaseModel):
    code: Code
    message: str


class ErrorReply(BaseModel):
    error: Error


class Refusal(Exception):
    def __init__(self, code: Code, message: str | Message, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(message if isinstance(message, str) else say(message))
        self._message = message
        self.code = code
        self.headers = headers

    def sentence(self, language: str) -> str:
        """One that is only for programmers stays in English, after its gist in the language."""
        if isinstance(self._message, Message):
            return say(self._message, language)
        if language == "en":
            return self._message
        gist = say(Message(f"refusal.gist.{self.code}"), language)
        return gist if self.code in _SAID_BY_THE_GIST else f"{gist} ({self._message})"

    def response(self, language: str = "en") -> JSONResponse:
        # The sentence may quote the request, and JSON can spell half a character that UTF-8 cannot.
        message = self.sentence(language).encode(errors="replace").decode()
        reply = ErrorReply(error=Error(code=self.code, message=message))
        return JSONResponse(reply.model_dump(), STATUS[self.code], self.headers)
