"""Who may come in, and the headers that keep other sites out."""

import hmac
from urllib.parse import urlsplit

from flask import Blueprint, abort, jsonify, redirect, request
from werkzeug.wrappers import Response

from pokergrid.webapp.addresses import is_loopback
from pokergrid.webapp.views.common import A_YEAR, house

blueprint = Blueprint("access", __name__)

COOKIE = "pokergrid_key"
OPEN_TO_ALL = {"static", "api.health"}
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    # Under "no-referrer" browsers would blank the Origin header too, which the check below relies on.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def _is_key(offered: str | None) -> bool:
    return hmac.compare_digest((offered or "").encode(errors="replace"), house().key.encode())


def is_laptop() -> bool:
    """The request comes from the computer that serves: by its own name for itself, or from the address it asked for."""
    asked, sender = urlsplit(f"//{request.host}").hostname or "", request.remote_addr or ""
    return asked == sender or (is_loopback(asked) and is_loopback(sender))


def from_script() -> bool:
    return "X-Pokergrid" in request.headers


@blueprint.before_app_request
def check_key() -> Response | None:
    if request.endpoint in OPEN_TO_ALL:
        return None
    if request.authorization and request.authorization.type == "bearer" and _is_key(request.authorization.token):
        return None
    if request.path == "/" and request.method == "GET" and _is_key(request.args.get("key")):
        # The redirect takes the key out of the address bar, and so out of any Referer.
        response = redirect("/", 303)
        response.set_cookie(COOKIE, house().key, max_age=A_YEAR, httponly=True, samesite="Lax")
        return response
    if not _is_key(request.cookies.get(COOKIE)):
        abort(
            401,
            "This needs the key. Scan the QR code on the laptop, or open the whole link that pokergrid printed there.",
        )
    origin = request.headers.get("Origin") or request.referrer
    if request.method not in ("GET", "HEAD") and origin and origin.split("/")[2:3] != [request.host]:
        abort(403, "This request came from another site, so nothing was changed.")
    if not is_laptop():
        house().phones.add(request.remote_addr or "")
    return None


@blueprint.after_app_request
def finish(response: Response) -> Response:
    if response.status_code == 303 and from_script():
        # Our script decides for itself whether to leave the page or redraw it.
        response.status_code, response.content_type = 200, "application/json"
        response.set_data(jsonify(location=response.headers.pop("Location")).get_data())
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
