"""The objects behind Flask's proxies, for code that every move runs. Each look through a proxy costs three calls."""

from flask import Flask, Request, current_app, request, session
from flask.sessions import SessionMixin


def this_app() -> Flask:
    return current_app._get_current_object()  # type: ignore[attr-defined, no-any-return]


def this_request() -> Request:
    return request._get_current_object()  # type: ignore[attr-defined, no-any-return]


def this_session() -> SessionMixin:
    return session._get_current_object()  # type: ignore[attr-defined, no-any-return]
