"""Lets in the phones that have the key, and invites more with a QR code."""

import hashlib
import hmac
import io
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import segno
from flask import Blueprint, Flask, abort, redirect, request
from werkzeug.wrappers import Response

from pokergrid.webapp.laptop.addresses import home_addresses, is_loopback, is_own_address, link
from pokergrid.webapp.views.common import A_YEAR

OLD_COOKIE = "pokergrid_key"
"""Phones that joined an earlier release still send the key under this name."""
PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Real-IP", "Via")
OPEN_TO_ALL = {"static", "api.health"}
NO_KEY = "This needs the key. Scan the QR code on the laptop, or open the whole link that pokergrid printed there."


@dataclass
class LaptopHost:
    key: str
    address: str
    port: int
    name: str = "laptop"
    phones: set[str] = field(default_factory=set)
    """The addresses of those that have joined since the app started."""

    def install(self, app: Flask) -> None:
        app.secret_key = hashlib.sha256(f"notices {self.key}".encode()).digest()
        app.config["SESSION_COOKIE_NAME"] = self._cookie
        app.before_request(self._check_key)
        blueprint = Blueprint("laptop", __name__, template_folder="templates")
        blueprint.add_url_rule("/invite/<int:number>.png", "code", self._qr_code)
        app.register_blueprint(blueprint)

    def is_owner(self) -> bool:
        """Whether the connection comes from the laptop itself, and was not passed on by a proxy there."""
        is_proxied = any(header in request.headers for header in PROXY_HEADERS)
        asked = urlsplit(f"//{request.host}").hostname or ""
        return is_own_address(request.remote_addr or "") and is_own_address(asked) and not is_proxied

    @property
    def _cookie(self) -> str:
        """Browsers share cookies between ports, so each key has a name of its own."""
        return f"pokergrid_{hashlib.sha256(f'cookie {self.key}'.encode()).hexdigest()[:6]}"

    def status(self) -> str:
        return str(len(self.phones))

    def invitations(self) -> list[tuple[str, bool]]:
        """Returns each link to the app, and whether a phone could reach it."""
        return [(link(each, self.port, self.key), not is_loopback(each)) for each in home_addresses(self.address)]

    def _qr_code(self, number: int) -> Response:
        if number >= len(links := self.invitations()):
            abort(404)
        segno.make(links[number][0], micro=False).save(stream := io.BytesIO(), kind="png", scale=8)
        return Response(stream.getvalue(), mimetype="image/png")

    def _is_key(self, offered: str | None) -> bool:
        return hmac.compare_digest((offered or "").encode(errors="replace"), self.key.encode())

    def _check_key(self) -> Response | None:
        """Refuses a request without the key. Returns a redirect for a link that carries it."""
        bearer = request.authorization.token if request.authorization and request.authorization.type == "bearer" else ""
        if request.endpoint in OPEN_TO_ALL or (bearer and self._is_key(bearer)):
            return None
        if request.path == "/" and request.method == "GET" and self._is_key(request.args.get("key")):
            # The redirect takes the key out of the address bar, and so out of any Referer.
            response = redirect("/", 303)
            response.set_cookie(f"{self._cookie}_key", self.key, max_age=A_YEAR, httponly=True, samesite="Lax")
            return response
        if not any(self._is_key(request.cookies.get(name)) for name in (f"{self._cookie}_key", OLD_COOKIE)):
            abort(401, NO_KEY)
        origin = request.headers.get("Origin") or request.referrer
        if request.method not in ("GET", "HEAD") and origin and origin.split("/")[2:3] != [request.host]:
            abort(403, "This request came from another site, so nothing was changed.")
        if not self.is_owner():
            self.phones.add(request.remote_addr or "")
        return None
