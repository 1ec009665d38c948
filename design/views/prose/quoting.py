"""Rules that are quoted as written, and what a reader needs to know to follow them."""

import ast
import re
from collections.abc import Iterator

from ludograph.design.views.prose.blocks import Step, as_written
from ludograph.design.views.prose.grammar import Noun, clause, series
from ludograph.design.views.prose.phrasebook import Phrasebook, entries, name_of
from ludograph.design.views.prose.scope import Scope
from ludograph.rules.engine.glossary import board_of, word_modules

# By a pattern that finds it: how it is written, and what it means.
_NOTATION = {
    r"\bme\b": ("me", "You."),
    r"[\w)\]]\.[^\W\d]": ("a.b", "The b of a."),
    r"[^=!<>+*/%-]=(?!=)": ("a = b", "From now on, a is b."),
    r"[-+*/%]=": ("a += b", "Add b to a. Other signs change it likewise."),
    r"==": ("a == b", "Whether a is b."),
    r"!=": ("a != b", "Whether a is not b."),
    r"[<>]": ("a < b", "Whether a is less than b; with > more, with <= at most, with >= at least."),
    r"(?<!\*)\*(?!\*)": ("a * b", "a times b. Multiply and divide before you add and subtract."),
    r"(?<!/)/(?!/)": ("a / b", "a divided by b, exactly."),
    r"//": ("a // b", "a divided by b, rounded down."),
    r"%": ("a % b", "The remainder when a is divided by b."),
    r"\*\*": ("a ** b", "a to the power of b."),
    r"\b(and|or|not)\b": ("not, and, or", "Without brackets, not binds most closely, then and, then or."),
    r"\bif\b.*\belse\b": ("a if b else c", "a if b holds, and otherwise c."),
    r"\b(if|while)\b.*:": ("if a: b", "Do b, or the indented lines, if a holds; with while, for as long as it does."),
    r"\bfor\b": ("for a in b", "Take each of b in turn, and call it a. An if after it picks those that count."),
    r"\bin\b": ("a in b", "Unless it follows for: whether a is among b."),
    r"[\w)\]]\[": ("a[b]", "Entry number b of a, where the first is number 0, or a's count of the kind b."),
}


def quote(scope: Scope, node: ast.expr | ast.stmt) -> str:
    """With what its names stand for, as the sentences round it may call them otherwise."""
    used = dict.fromkeys(each.id for each in ast.walk(node) if isinstance(each, ast.Name) and each.id in scope.names)
    meanings = {name: scope.names[name] for name in used}
    told = [
        f"{as_written(name)} is {said.inner if isinstance(said, Noun) else f'whether {clause(said)}'}"
        for name, said in meanings.items()
        if getattr(said, "text", "") not in (f"the {name}", as_written(name))
        and not (name == "me" and name in scope.given)
    ]
    return as_written(ast.unparse(node)) + (f" (where {series(told)})" if told else "")


def explained(book: Phrasebook, text: str) -> Iterator[Step]:
    """Each definition, parameter, word and notation in the quotes of this text, and in those definitions."""
    code = "\n".join(re.findall(r"\u2039(.*?)\u203a", text, re.DOTALL))
    if not code:
        return
    waiting, names = _names(code), set[str]()
    while waiting:
        if (name := waiting.pop(0)) in names:
            continue
        names.add(name)
        if name in book.parameters:
            yield Step(f"Stands for {book.parameters[name]}.", lead=as_written(name))
        elif definition := book.language.definitions.get(name):
            head = f"{name}({', '.join(definition.parameters)})" if definition.parameters else name
            yield Step(f"Stands for {as_written(definition.source.text.strip())}", lead=as_written(head))
            code += f"\n{definition.source.text}"
            waiting += _names(definition.source.text)
    yield from _words(book, (names - {*book.parameters, *book.language.definitions}) & {*entries()})
    for pattern, (written, meaning) in _NOTATION.items():
        if re.search(pattern, code):
            yield Step(meaning, lead=as_written(written))


def _names(code: str) -> list[str]:
    return re.findall(r"[^\W\d]\w*", re.sub(r"'[^']*'|\"[^\"]*\"", "", code))


def _words(book: Phrasebook, names: set[str]) -> Iterator[Step]:
    for module in word_modules():
        own = module.word.entries if board_of(module) in ("", "map" if book.is_map else "track") else []
        for entry in (each for each in own if name_of(each) in names):
            about = re.sub(r"`(.*?)`", lambda match: as_written(match[1]), " ".join(entry.about.split()))
            yield Step(about, lead=as_written(entry.spelling))
