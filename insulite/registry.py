"""Tables of parts that settings choose by name, to which users add their own. Nothing here imports torch."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from insulite.errors import InputError, suggestion
from insulite.settings import imported

Part = Callable[..., Any]


class Registry(Mapping[str, Part]):
    """Parts of one `kind` by name. A shipped one is listed as 'module:name', and imported when it is first used."""

    def __init__(self, kind: str, shipped: Mapping[str, str]) -> None:
        self.kind, self.shipped = kind, shipped
        self.registered: dict[str, Part] = {}

    def __getitem__(self, name: str) -> Part:
        return self.registered[name] if name in self.registered else imported(self.shipped[name])

    def __contains__(self, name: object) -> bool:
        return name in self.shipped or name in self.registered

    def __iter__(self) -> Iterator[str]:
        return iter([*self.shipped, *self.registered])

    def __len__(self) -> int:
        return len(self.shipped) + len(self.registered)

    def only(self, *names: str) -> Registry:
        """A view with these of the shipped parts, and all that users register."""
        view = Registry(self.kind, {name: self.shipped[name] for name in names})
        view.registered = self.registered
        return view

    def register[Own: Part](self, name: str, adapt: Callable[[Part], Part] | None = None) -> Callable[[Own], Own]:
        """A decorator that lists a part, or what `adapt` makes of it. Registering a name again replaces its part."""
        if not isinstance(name, str):
            raise TypeError(f'a {self.kind} is registered under a name: add ("its-name") to the decorator')
        if name in self.shipped:
            raise InputError(f"'{name}' is a {self.kind} that comes with insulite; choose another name")

        def decorator(part: Own) -> Own:
            self.registered[name] = adapt(part) if adapt else part
            return part

        return decorator

    def check(self, name: str) -> str:
        """`name`, if it is listed."""
        if name not in self:
            raise InputError(
                f"'{name}' is unknown; {suggestion(name, self)} (for a {self.kind} of your own, first import the file "
                "that registers it; on the command line, add --plugins FILE.py)"
            )
        return name


def accepted(part: Part, **offered: Any) -> dict[str, Any]:
    """Those of the `offered` keywords that `part` takes."""
    parameters = inspect.signature(part).parameters
    takes_any = any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values())
    return {name: value for name, value in offered.items() if takes_any or name in parameters}


def with_third(part: Part, name: str) -> Part:
    """`part` as a function of three arguments. It gets the third only if it requires one, or calls it `name`.

    A third parameter of its own, such as `eps=1e-7`, therefore keeps its default.
    """
    signature = inspect.signature(part)
    if name in signature.parameters:
        return lambda first, second, third: part(first, second, **{name: third})
    try:
        signature.bind(None, None)
    except TypeError:
        return part
    return lambda first, second, _: part(first, second)
