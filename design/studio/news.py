"""What the page shows, as named parts. The page asks for those that are newer than it has."""

import json
import threading


class News:
    """`lock` is held during every order, and a thread takes it before it publishes."""

    def __init__(self) -> None:
        self.lock = threading.Condition()
        self.version = 0
        self._parts: dict[str, tuple[int, str]] = {}  # each as JSON, with the version at which it last changed

    def publish(self, **parts: object) -> None:
        """A part that is as it was is not sent again."""
        self.version += 1
        for name, part in parts.items():
            text = as_json(part)
            if name not in self._parts or self._parts[name][1] != text:
                self._parts[name] = self.version, text
        self.lock.notify_all()

    def since(self, seen: int) -> str:
        """As JSON: the version, and the parts that have changed since the version `seen`."""
        parts = ",".join(f'"{name}":{text}' for name, (version, text) in self._parts.items() if version > seen)
        return f'{{"version":{self.version},"parts":{{{parts}}}}}'

    def has_changed(self, name: str, seen: int) -> bool:
        return self._parts[name][0] > seen


def as_json(document: object) -> str:
    return json.dumps(document, allow_nan=False, separators=(",", ":"))
