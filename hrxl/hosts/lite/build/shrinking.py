"""Python source with all that only a reader needs taken out. Lite stores about 500 KB for a workbook."""

import ast
import tokenize
from collections.abc import Iterator

_Function = ast.FunctionDef | ast.AsyncFunctionDef
# Only for a TypeVar's default, which matters to no running program.
_BACKPORT = b"from typing_extensions import TypeVar"
_PLAIN_TYPEVAR = b"import typing; TypeVar = lambda *args, default=None, **more: typing.TypeVar(*args, **more)"


def small_own_source(source: bytes) -> bytes:
    """One of hrxl's files. Its lines keep their numbers, so that a traceback can be followed."""
    return _without_comments(_emptied(source, keeps_help=True))


def small_library_source(source: bytes) -> bytes:
    source = _emptied(source.replace(_BACKPORT, _PLAIN_TYPEVAR), keeps_help=False)
    return ast.unparse(ast.parse(source)).encode()


def _emptied(source: bytes, keeps_help: bool) -> bytes:
    """Puts "" for each docstring and each hint in a signature."""
    lines = source.splitlines(keepends=True)
    unread = _for_readers(ast.parse(source), keeps_help)
    for node in sorted(unread, key=lambda node: (node.lineno, node.col_offset), reverse=True):
        first, last = node.lineno - 1, (node.end_lineno or node.lineno) - 1
        empty = b'""' if first == last else b'(""' + b"\n" * (last - first) + b")"
        lines[first : last + 1] = [
            lines[first][: node.col_offset] + empty + lines[last][node.end_col_offset :]
        ]
    return b"".join(lines)


def _for_readers(tree: ast.Module, keeps_help: bool) -> Iterator[ast.expr | ast.stmt]:
    """With `keeps_help`, a decorated function keeps its docstring, which hrxl's decorators read."""
    for node in ast.walk(tree):
        if isinstance(node, ast.arg) and node.annotation:
            yield node.annotation
        if isinstance(node, _Function) and node.returns:
            yield node.returns
        is_help = keeps_help and isinstance(node, _Function) and node.decorator_list
        if (
            isinstance(node, ast.Module | ast.ClassDef | _Function)
            and ast.get_docstring(node)
            and not is_help
        ):
            yield node.body[0]


def _without_comments(source: bytes) -> bytes:
    lines = [line.decode() for line in source.splitlines(keepends=True)]
    for token in list(tokenize.generate_tokens(iter(lines).__next__)):
        if token.type == tokenize.COMMENT:
            row, column = token.start
            lines[row - 1] = lines[row - 1][:column].rstrip() + "\n"
    return "".join(lines).encode()
