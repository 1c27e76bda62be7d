"""Jinja with less work for each value printed and each macro called, as every move renders a table."""

import threading
from collections.abc import MutableMapping
from types import FunctionType
from typing import Any

from flask.sansio.app import App
from flask.templating import Environment
from jinja2 import Template, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context, Macro
from markupsafe import Markup, escape

from engine.core.language import ENGLISH
from engine.core.messages import Text
from server.web.languages import language, shown_as_html


class _Compiler(CodeGenerator):
    """Prints through `write` alone, where Jinja would call `finalize` and `escape`, and make a Markup each time."""

    def _output_child_pre(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        if frame.eval_ctx.autoescape and not frame.eval_ctx.volatile:
            self.write("(environment.write(")
        else:
            super()._output_child_pre(node, frame, finalize)


class _Context(Context):
    """Jinja searches everything that is called for signs that it wants the context. These two kinds are known."""

    def call(self, called: Any, /, *args: Any, **kwargs: Any) -> Any:
        if type(called) is Macro:
            args = (self.eval_ctx, *args)
        elif type(called) is not FunctionType or "jinja_pass_arg" in called.__dict__:
            return super().call(called, *args, **kwargs)
        if kwargs:
            kwargs.pop("_block_vars", None)
            kwargs.pop("_loop_vars", None)
        return called(*args, **kwargs)


class QuickEnvironment(Environment):
    """Renders just what Jinja's own would, with `shown_as_html` as its `finalize`."""

    code_generator_class = _Compiler
    context_class = _Context
    _loading = threading.RLock()

    def __init__(self, app: App, **options: Any) -> None:
        super().__init__(app, **options)
        self._loaded: dict[str | Template, Template] = {}

    def get_template(self, name: str | Template, *arguments: Any, **named: Any) -> Template:
        """They load one at a time, or at a class's first Start every thread would compile the same ones."""
        if self.auto_reload or name not in self._loaded:
            with self._loading:
                self._loaded[name] = super().get_template(name, *arguments, **named)
        return self._loaded[name]

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict, as Jinja's own chained one is walked at every import. Set all globals before rendering."""
        return {**self.globals, **(d or {})}

    @staticmethod
    def write(value: Any) -> str:
        """A value as HTML."""
        if type(value) is Markup:
            return value
        if type(value) is int:
            return str(value)
        as_it_stands = type(value) is str or (isinstance(value, Text) and not value.has_name and language() is ENGLISH)
        if as_it_stands and not ("<" in value or ">" in value or "&" in value or '"' in value or "'" in value):
            return str(value)
        return escape(shown_as_html(value))
