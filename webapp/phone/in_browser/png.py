"""`webapp.exports.png`. The shell finds a PDF where a PNG should be, and paints it."""

from pokergrid.webapp.exports.pdf import render

__all__ = ["render"]
