"""Compiles our templates to quicker Python than Jinja would write, with the same output.

Jinja allows at each dot, call and value for things that ours never do, and asking costs more than the
work. Here `a.b` is an attribute and never a key, and nothing that is called is given the context.
"""

import re
from collections.abc import Callable
from operator import call
from typing import Any

import markupsafe
from jinja2 import Environment, nodes, runtime
from jinja2.compiler import CodeGenerator, Frame
from jinja2.ext import Extension
from markupsafe import Markup

__all__ = ["Macro", "QuickEnvironment", "Unindented", "call", "escape"]


class Unindented(Extension):
    """Drops a template's indents, and its line breaks beside tags, before it is compiled."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?<=>)\n *(?=<|\{%)|(?<=%\})\n *(?=<)|(?<=\n) +", "", source)


def escape(value: object) -> str:
    """Most values are markup already, or an id."""
    if type(value) is Markup or (type(value) is str and value.isalnum()):
        return value
    return markupsafe.escape(value)


class Macro(runtime.Macro):
    """Skips the matching of arguments when all are given, in order."""

    def __init__(self, environment: Environment, body: Callable[..., str], *signature: Any) -> None:
        super().__init__(environment, body, *signature)
        self.body = body
        self.count = None if self.caller or self.catch_kwargs or self.catch_varargs else len(self.arguments)

    def __call__(self, *arguments: Any, **named: Any) -> str:
        if named or len(arguments) != self.count:
            return super().__call__(*arguments, **named)
        return str.__new__(Markup, self.body(*arguments))


class _Generator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import Macro, call, escape")

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        self.visit(node.node, frame)
        self.write(f".{node.attr}")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        self.write("call(")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")

    def visit_CondExpr(self, node: nodes.CondExpr, frame: Frame) -> None:
        super().visit_CondExpr(nodes.CondExpr(node.test, node.expr1, node.expr2 or nodes.Const("")), frame)


class QuickEnvironment(Environment):
    code_generator_class = _Generator
