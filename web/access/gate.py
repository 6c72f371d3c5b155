"""Who is asking, and what they may do."""

from dataclasses import dataclass, field

from starlette.requests import HTTPConnection
from starlette.responses import Response

from web.access.addresses import host_name, is_loopback, names_this_machine
from web.access.limits import Allowance, Throttle
from web.access.tokens import Role, Tokens
from web.errors import Code, Refusal

COOKIE_SECONDS = 365 * 24 * 3600

_GRANTS = {
    Role.WATCH: frozenset({Role.WATCH}),
    Role.CONTROL: frozenset({Role.WATCH, Role.CONTROL}),
    Role.CAMERA: frozenset({Role.CAMERA}),
}
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip", "via")


@dataclass(frozen=True)
class Gate:
    tokens: Tokens | None = None
    """None when the server is for this machine alone."""
    throttle: Throttle = field(default_factory=Throttle)
    proxy_port: int | None = None
    """Whatever arrives there needs a token, whatever its headers say."""

    def check_source(self, connection: HTTPConnection) -> None:
        """Refuse what another web site makes a browser send, token or no token."""
        headers = connection.headers
        host = headers.get("host", "")
        is_known = (names_this_machine if self.tokens else is_loopback)(host_name(host))
        # The proxy has a name of its own, and a foreign name gains nothing where all need a token.
        if not (is_known or (self._is_proxied(connection) and host_name(host))):
            raise Refusal(Code.FOREIGN, "The Host header does not name this machine: use its address.")
        origin = headers.get("origin")
        if origin is not None and origin.lower() not in (f"http://{host}".lower(), f"https://{host}".lower()):
            raise Refusal(Code.FOREIGN, "Pages of another site may not use this server.")
        # An <img> or <script> carries no Origin. Following a link to one of our pages is harmless.
        follows_link = headers.get("sec-fetch-dest") == "document" and connection.scope.get("method") == "GET"
        if headers.get("sec-fetch-site") in ("cross-site", "same-site") and not follows_link:
            raise Refusal(Code.FOREIGN, "Pages of another site may not use this server.")

    def roles(self, connection: HTTPConnection) -> frozenset[Role]:
        if self.is_owner(connection):
            return frozenset(Role)
        role = self.tokens.role_of(_token(connection)) if self.tokens else None
        return _GRANTS[role] if role else frozenset()

    def page_role(self, connection: HTTPConnection) -> Role | None:
        """The most that a page may do here."""
        roles = self.roles(connection)
        return next((role for role in (Role.CONTROL, Role.WATCH) if role in roles), None)

    def require(self, connection: HTTPConnection, role: Role) -> None:
        roles = self.roles(connection)
        if not roles:
            message = "This needs a current token: scan the QR code again."
            raise Refusal(Code.UNAUTHORISED, message, {"WWW-Authenticate": "Bearer"})
        if role not in roles:
            raise Refusal(Code.FORBIDDEN, f"This needs the {role} token.")

    def meter(self, connection: HTTPConnection, allowance: Allowance) -> None:
        if allowance.binds_owner or not self.is_owner(connection):
            self.throttle.admit(connection.client.host if connection.client else "", allowance)

    def is_owner(self, connection: HTTPConnection) -> bool:
        """Whether it comes from this machine. What a local proxy passes on does not."""
        headers = connection.headers
        return (
            connection.client is not None
            and is_loopback(connection.client.host)
            and is_loopback(host_name(headers.get("host", "")))
            and not self._is_proxied(connection)
            and not any(name in headers for name in _PROXY_HEADERS)
            # No browser speaks HTTP/1.0, but nginx does until it is told otherwise.
            and connection.scope.get("http_version") != "1.0"
        )

    def _is_proxied(self, connection: HTTPConnection) -> bool:
        server = connection.scope.get("server")
        return self.proxy_port is not None and server is not None and server[1] == self.proxy_port


def remember_token(connection: HTTPConnection, response: Response, token: str) -> None:
    """Keep the token where the browser sends it by itself, and where no script can read it."""
    response.set_cookie(
        _cookie_name(connection), token, max_age=COOKIE_SECONDS, httponly=True, samesite="lax"
    )


def _cookie_name(connection: HTTPConnection) -> str:
    """Browsers share cookies between ports, so two servers on one machine need two names."""
    server = connection.scope.get("server")
    return f"dominoref-{server[1] if server else 0}"


def _token(connection: HTTPConnection) -> str:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return token.strip()
    return connection.query_params.get("token") or connection.cookies.get(_cookie_name(connection), "")
