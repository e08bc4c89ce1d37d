"""Lets in the phones that have the key, and invites more with a QR code."""

import hashlib
import hmac
import io
import secrets
from dataclasses import dataclass, field

import segno
from flask import Blueprint, Flask, abort, jsonify, redirect, request
from werkzeug.wrappers import Response

from pokergrid.webapp.exports.native_painter import NativePainter
from pokergrid.webapp.exports.painter import Painter
from pokergrid.webapp.laptop.addresses import home_addresses, is_loopback, link
from pokergrid.webapp.views.access import admit_to_table
from pokergrid.webapp.views.common import A_YEAR, preference
from pokergrid.webapp.views.responses import from_script

REQUEST_ID = "X-Request-Id"
OPEN_TO_ALL = {"static", "api.health", "clubs.enter_table"}
NO_KEY = "This needs the key. Scan the QR code on the laptop, or open the whole link that pokergrid printed there."


@dataclass
class LaptopHost:
    key: str
    address: str
    port: int
    name: str = "laptop"
    phones: set[str] = field(default_factory=set)
    """The addresses of those that have joined since the app started."""
    painter: Painter = field(default_factory=NativePainter)
    _secret: str = field(default_factory=lambda: secrets.token_urlsafe(12))
    _running: set[str] = field(default_factory=set)

    def install(self, app: Flask) -> None:
        app.secret_key = hashlib.sha256(f"notices {self.key}".encode()).digest()
        app.config["SESSION_COOKIE_NAME"] = self._cookie
        app.before_request(self._check_key)
        app.before_request(lambda: self._running.add(request.headers.get(REQUEST_ID, "")))
        app.teardown_request(lambda _: self._running.discard(request.headers.get(REQUEST_ID, "")))
        blueprint = Blueprint("laptop", __name__, template_folder="templates")
        blueprint.add_url_rule("/invite/<int:number>.png", "code", self._qr_code)
        # A page that has had no answer asks this before it sends a request again.
        blueprint.add_url_rule(
            "/running/<request_id>", "running", lambda request_id: jsonify(request_id in self._running)
        )
        app.register_blueprint(blueprint)

    @property
    def owner_key(self) -> str:
        """The key in the laptop's own link. It is new at each start, and an older one counts as the phones' key."""
        return f"{self.key}.{self._secret}"

    def is_owner(self) -> bool:
        return any(_equal(offered, self.owner_key) for offered in self._offered_keys())

    def report_progress(self, doing: str, share: float) -> None:
        """Shows nothing: the browser itself shows an upload or a download, and the rest takes seconds."""

    @property
    def _cookie(self) -> str:
        """Browsers share cookies between ports, so each key has a name of its own."""
        return f"pokergrid_{hashlib.sha256(f'cookie {self.key}'.encode()).hexdigest()[:6]}"

    def address_for_phones(self) -> str:
        return link(home_addresses(self.address)[0], self.port, "").partition("/?")[0]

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

    def _offered_keys(self) -> tuple[str, str]:
        """Returns the request's bearer token and the key in its cookie."""
        is_bearer = request.authorization and request.authorization.type == "bearer"
        bearer = request.authorization.token if request.authorization and is_bearer else ""
        return bearer or "", request.cookies.get(f"{self._cookie}_key", "")

    def _is_key(self, offered: str) -> bool:
        return _equal(offered, self.key) or _equal(offered.rpartition(".")[0], self.key)

    def _check_key(self) -> Response | None:
        """Refuses a request without the key. Returns a redirect for a link that carries it."""
        bearer, cookie = self._offered_keys()
        if request.endpoint in OPEN_TO_ALL or (bearer and self._is_key(bearer)):
            return None
        if request.path == "/" and request.method == "GET" and self._is_key(key := request.args.get("key", "")):
            # The redirect takes the key out of the address bar, and so out of any Referer.
            response, key = redirect("/", 303), self.owner_key if self.is_owner() else key
            response.set_cookie(f"{self._cookie}_key", key, max_age=A_YEAR, httponly=True, samesite="Lax")
            return response
        if not self._is_key(cookie):
            admit_to_table(preference("table") or abort(401, NO_KEY))
        # Another site cannot add our script's header, and a proxy may have changed the host.
        origin = None if from_script() else request.headers.get("Origin") or request.referrer
        if request.method not in ("GET", "HEAD") and origin and origin.split("/")[2:3] != [request.host]:
            abort(403, "This request came from another site, so nothing was changed.")
        if not self.is_owner():
            self.phones.add(request.remote_addr or "")
        return None


def _equal(offered: str, key: str) -> bool:
    return hmac.compare_digest(offered.encode(errors="replace"), key.encode())
