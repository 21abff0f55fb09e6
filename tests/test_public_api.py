"""Every public call names its arguments, and says what it does."""

import functools
import inspect

import affectkg


def public_calls():
    for name in affectkg.__all__:
        thing = getattr(affectkg, name)
        if callable(thing):
            yield name, thing
        if inspect.isclass(thing):
            yield from members_of(name, thing)


def members_of(name, kind):
    for member_name, member in inspect.getmembers(kind):
        if isinstance(member, property):
            member = member.fget
        elif isinstance(member, functools.cached_property):
            member = member.func
        is_ours = (getattr(member, "__module__", None) or "").startswith("affectkg")
        is_public = not member_name.startswith("_") or member_name == "__call__"
        if is_ours and is_public and inspect.isroutine(member):
            yield f"{name}.{member_name}", member


CALLS = dict(public_calls())


def parameters(call):
    if inspect.isclass(call) and issubclass(call, Exception):
        return []
    return list(inspect.signature(call).parameters.values())


def test_the_calls_are_found():
    assert {"Store", "Store.expand", "Store.location", "Scorer.__call__"} <= CALLS.keys()


def test_no_call_hides_its_arguments_in_keywords():
    hiding = [
        name
        for name, call in CALLS.items()
        if any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters(call))
    ]
    assert hiding == []


def test_every_call_has_a_docstring():
    # A dataclass with none is given its signature for one.
    lacking = [
        name for name, call in CALLS.items() if (call.__doc__ or f"{name}(").startswith(f"{name}(")
    ]
    assert lacking == []


def test_every_method_of_the_store_describes_its_arguments():
    lacking = [
        f"{name}({parameter.name})"
        for name, call in CALLS.items()
        for parameter in parameters(call)
        if name.startswith("Store.")
        and parameter.name != "self"
        and f"{parameter.name}:" not in call.__doc__.partition("Args:")[2]
    ]
    assert lacking == []
