"""Records: the things that kernels work on, each declared once as a class.

To set a game up, Python makes records as ordinary objects. `image.py` lays them out in one array of integers, `s`,
where a record is its address and a list is the address of its length, which its items follow. In a kernel,
`slot.height` then means `s[slot + 2]`; `translate.py` sees to that.

Address 0 starts a run of zeros, so nobody, nowhere and the empty list are all 0, and reading from them is safe.
"""

from collections.abc import Hashable
from enum import Enum, auto
from functools import cache
from typing import Any, ClassVar, NamedTuple, cast, get_args, get_origin, get_type_hints

ZEROS = 256
NONE: Any = 0  # in place of a record or a list


class Role(Enum):
    PLAIN = auto()
    INLINE = auto()
    SHOWN = auto()
    SCRATCH = auto()
    HISTORY = auto()
    LABEL = auto()

    __hash__ = object.__hash__  # an enum's own is slow, and each cell of an image asks for its field's


def inline() -> Any:
    """A list that lies at the end of its record, which spares a step to reach it."""
    return Role.INLINE


def shown() -> Any:
    """It is an attribute in the graph of a position."""
    return Role.SHOWN


def scratch() -> Any:
    """Working space, which means nothing once a kernel has returned."""
    return Role.SCRATCH


def history() -> Any:
    """It is kept with a position, but the solver puts its first value back, so play must be the same with that."""
    return Role.HISTORY


def label() -> Any:
    """It stays in Python, out of the kernels' sight."""
    return Role.LABEL


class Field(NamedTuple):
    record: type
    name: str
    offset: int
    type: Any
    role: Role

    @property
    def is_item(self) -> bool:
        return self.name.endswith("[]")

    @property
    def items(self) -> "Field":
        """The items of the list that it holds."""
        return _items_of(self)


ANY_ITEM = Field(object, "[]", 0, int, Role.SCRATCH)  # a cell of some list, or of working space


class Record:
    """A field that is not given is 0."""

    fixed_address: ClassVar[int] = 0  # for the one record that `s` itself stands for
    roles: ClassVar[dict[str, Role]] = {}

    def __init_subclass__(cls) -> None:
        declared = {name: vars(cls).get(name, Role.PLAIN) for name in cls.__annotations__}
        cls.roles = cls.roles | declared
        for name in declared:
            setattr(cls, name, 0)

    def __init__(self, **values: Any) -> None:
        assert values.keys() <= self.roles.keys(), values.keys() - self.roles.keys()
        vars(self).update(values)

    @classmethod
    def fields(cls) -> dict[str, Field]:
        """Those that are stored, in order."""
        return _fields_of(cast(Hashable, cls))

    @classmethod
    def field(cls, name: str) -> Field:
        return cls.fields()[name]

    @classmethod
    @cache
    def at(cls, name: str) -> int:
        return cls.fixed_address + cls.field(name).offset


@cache
def _fields_of(record: Any) -> dict[str, Field]:
    types = get_type_hints(record, include_extras=True)
    stored = [name for name, role in record.roles.items() if role != Role.LABEL]
    assert Role.INLINE not in (record.roles[name] for name in stored[:-1]), "only the last field can be inline"
    return {name: Field(record, name, offset, types[name], record.roles[name]) for offset, name in enumerate(stored)}


@cache
def _items_of(field: Field) -> Field:
    return field._replace(name=f"{field.name}[]", type=item_type(field.type))


def is_record(of_type: object) -> bool:
    return isinstance(of_type, type) and issubclass(of_type, Record)


def item_type(of_type: object) -> Any:
    """That of a list's items, or None if it is no list."""
    return get_args(of_type)[0] if get_origin(of_type) is list else None
