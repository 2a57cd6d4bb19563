"""The lesson's own functions. A body is ported when it is called, for the arguments it gets."""

from dataclasses import dataclass, field

from tidyreg.porting import survey
from tidyreg.porting.code import Code, Done, Gap, keywords, listed
from tidyreg.porting.figures import fold
from tidyreg.porting.names import argument_name
from tidyreg.porting.rulebook import Arguments, call, match, rule
from tidyreg.porting.scope import Scope, Step, indented
from tidyreg.porting.session import Pending, exported, plotting, same
from tidyreg.porting.statements import DEFINE, is_expression, statement, use
from tidyreg.syntax import tree
from tidyreg.syntax.tree import Argument, Name, Node


@dataclass
class Version:
    """A function in Python. Arguments of another type may need a second one."""

    name: str
    text: str
    bare: bool = False
    groups: tuple[str, ...] = ()
    role: str = ""


@dataclass
class Trace:
    """What is found out about a body while it is ported."""

    locals: set[str]
    renamed: dict[str, str]
    borrowed: set[str] = field(default_factory=set)
    """Variables that it reads from outside and then assigns, which Python forbids."""
    outer: set[str] = field(default_factory=set)
    draws: bool = False
    result: Version = field(default_factory=lambda: Version("", "", role="effect"))

    def reach_out(self, name: str | None) -> None:
        self.outer.add(name or "")


class Function:
    def __init__(self, scope: Scope, name: str, node: tree.Function) -> None:
        self.scope, self.name, self.node = scope, name, node
        self.parameters = {parameter.name or "": parameter.value for parameter in node.parameters}
        self.versions: list[Version] = []
        self._by_types: dict[tuple[object, ...], Version] = {}
        self._active = False
        self._recursive = False
        if "..." in self.parameters:
            raise Gap("a function that takes `...`")

    def render(self) -> str:
        if not self.versions:
            self._version({name: None for name, value in self.parameters.items() if not value})
        return "\n".join(version.text for version in self.versions)

    def call(self, s: Scope, arguments: Arguments) -> Code:
        formals = {argument_name(name): name for name in self.parameters}
        found, _ = match(self.name, list(formals), arguments)
        given = {formals[formal]: s.port(argument.value) for formal, argument in found.items()}
        passed, in_order = [], True
        for formal, name in formals.items():
            in_order = in_order and formal in found and not found[formal].name
            if name in given:
                key = s.session.python_name(name)
                passed += [f"{given[name]}"] if in_order else keywords([(key, given[name])])
        if self._active:
            self._recursive = True
            return s.code(f"{self.name}({listed(passed)})")
        types = tuple((name, *_type(value)) for name, value in given.items())
        if types not in self._by_types:
            self._by_types[types] = self._version(dict(given), s, listed(passed))
        version = self._by_types[types]
        text = f"{version.name}({listed(passed)})"
        return s.code(text, bare=version.bare, groups=version.groups, role=version.role)

    def prepare_for_vectors(self, s: Scope) -> None:
        """A formula hands it columns, whatever else the lesson does."""
        column = Done(s.code("np.array([0.25, 0.5, 0.75])"))
        required = [Argument(None, column) for value in self.parameters.values() if not value]
        if not self.call(s, required).text.startswith(f"{self.name}("):
            raise Gap(f"{self.name}() both inside a formula and on other types outside it")

    def _version(
        self, given: dict[str, Code | None], s: Scope | None = None, passed: str = ""
    ) -> Version:
        session = self.scope.session
        new = self._trace(given, {})
        for old in self.versions:
            if old.text == new.text.replace(new.name, old.name, 1):
                return Version(old.name, old.text, new.bare, new.groups, new.role)
        if self.versions:
            name = session.fresh(self.name)
            new.name, new.text = name, new.text.replace(self.name, name, 1)
        self._define(new)
        for old in self.versions if s else ():
            assert s
            try:
                if new.role != "effect" and same(
                    *(s.evaluate(f"{v.name}({passed})") for v in (old, new))
                ):
                    return Version(old.name, old.text, new.bare, new.groups, new.role)
            except Gap:
                continue
        self.versions.append(new)
        return new

    def _define(self, version: Version) -> None:
        namespace, session = self.scope.namespace, self.scope.session
        exec(compile(session.qualified(version.text), "<lesson>", "exec"), namespace)
        session.shared[version.name] = namespace.pop(version.name)
        session.own_functions.add(version.name)

    def _trace(self, given: dict[str, Code | None], renamed: dict[str, str]) -> Version:
        body, session = self.node.body, self.scope.session
        s = self.scope.inner()
        trace = s.function = Trace(survey.assigned(body) - set(self.parameters), renamed)
        s.steps, s.repeated = [], True
        s.running = all(value and value.scope.running for value in given.values())
        s.namespace.pop(session.figure, None)
        undo, self._active = s.checkpoint(body), True
        try:
            head = self._bind(s, given)
            for name in renamed:
                outer = self.scope.port(Name(name))
                s.emit(
                    f"{s.declare(name, outer)} = {outer}" + ".copy()" * _changed(outer, name, body)
                )
            statement(s, body, give_back)
        finally:
            undo()
            self._active = False
        if borrowed := trace.borrowed - trace.outer - set(renamed):
            names = {
                n: session.fresh(f"{session.python_name(n)}_local")
                for n in borrowed
                if self.scope.find(n)
            }
            if names:
                return self._trace(given, renamed | names)
        if trace.outer:
            word = "nonlocal" if self.scope.function else "global"
            s.steps.insert(
                0, Step(f"{word} {listed(map(session.python_name, sorted(trace.outer)))}")
            )
        trace.result.name = self.name
        trace.result.text = f"def {self.name}({head}):\n{indented(fold(s.steps, session.figure))}"
        return trace.result

    def _bind(self, s: Scope, given: dict[str, Code | None]) -> str:
        """Set the parameters for the trace, and give Python's list of them."""
        head, computed = [], {}
        for name, default in self.parameters.items():
            python = s.declare(name)
            s.namespace[python] = Pending() if name in given else None
            if value := given.get(name):
                s.bind(name, value)
            if (default and not tree.variable_names(default)) or _is_flag(default):
                constant = s.port(default)
                head.append(f"{python}={constant.text}")
                if name not in given:
                    s.bind(name, constant)
            else:
                head.append(
                    python + "=None" * bool(default or name not in given or "=" in "".join(head))
                )
                if default:
                    computed[name] = default
        for name, default in computed.items():
            unset = call("is.null", Name(name))
            statement(s, tree.If(unset, tree.Binary("<-", Name(name), default), None))
        for name in self.parameters:
            if (found := s.find(name)) and _changed(found, name, self.node.body):
                s.emit(f"{found.text} = {found}.copy()")
        return listed(head)


def _is_flag(node: Node | None) -> bool:
    return isinstance(node, Name) and node.name in ("T", "F", "pi")


def _changed(value: Code, name: str, body: Node) -> bool:
    return name in survey.changed_in_place(body) and not value.seems("scalar|null")


def _type(value: Code) -> tuple[object, ...]:
    if not value.scope.running or not value.known:
        return (value.text,)
    columns = tuple(value.value) if value.fits("frame") else ()
    return type(value.value), value.shape, value.type, value.bare, value.fits("na"), columns


def give_back(s: Scope, value: Code) -> None:
    """Return the value from the function that is being ported."""
    if value.role not in ("", "formula", "invisible"):
        use(s, value)
        return
    result = s.function.result
    if s.running or result.role == "effect":
        result.role = "invisible" if value.role == "invisible" else ""
        result.groups, result.bare = value.groups, s.running and value.known and value.bare
    s.write(Step(f"return {value.text}"))
    s.running = False


@rule("return")
def _return(s: Scope, value: Node | None = None) -> Code:
    if not s.function or s.steps is None:
        raise Gap("return() outside a function's own statements")
    if value:
        statement(s, value, give_back)
    if s.running or not value:
        s.write(Step("return"))
        s.running = False
    return s.nothing()


@rule(DEFINE)
def _define(s: Scope, target: Node, function: Node) -> Code:
    assert isinstance(target, Name) and isinstance(function, tree.Function)
    define(s, target.name, function)
    return s.nothing()


def define(s: Scope, name: str, node: tree.Function) -> None:
    python = s.session.python_name(name)
    if python in exported() or ("_" in python and python in plotting()):
        python += "_"
    function = Function(s, python, node)
    s.write(Step(function.render, "function"))
    s.variables.pop(name, None)
    s.namespace.pop(python, None)
    s.functions[name] = function


def as_function(s: Scope, node: Node) -> Node:
    """A function argument as a name or a `function`: also `"mean"` and purrr's `~ .x + 1`."""
    match node:
        case tree.String(name) | tree.Binary("::", _, Name(name)):
            return Name(name)
        case tree.Parenthesised(inner):
            return as_function(s, inner)
        case tree.Unary("~", body):
            x, y = Name(s.session.spare("x", "item", "each")), Name(s.session.spare("y", "other"))
            body = tree.substitute(body, lambda part: _dot(part, x, y))
            names = [x, y] if survey.mentions(node, ".y") else [x]
            return tree.Function(tuple(Argument(name.name, None) for name in names), body)
    return node


def _dot(part: Node, x: Name, y: Name) -> Node | None:
    if getattr(part, "operator", "") == "~":
        return tree.substitute(
            part, lambda p: x if isinstance(p, Name) and p.name == ".x" else None
        )
    return {".": x, ".x": x, ".y": y}.get(part.name) if isinstance(part, Name) else None


def applied(
    s: Scope, function: Node, samples: list[Code], extra: Arguments = (), hint: str = "item"
) -> tuple[list[str], Code]:
    """A function's body as one expression in variables that hold values like the samples.

    It gives the variables' names and the expression, for a comprehension or a lambda. A body of
    several statements is defined first, under a name.
    """
    function = as_function(s, function)
    names = [s.session.spare(hint + str(n) * (n > 1)) for n in range(1, len(samples) + 1)]
    while any(name in scope.variables for scope in s.chain() for name in names):
        names = [name + "_" for name in names]
    body: Node | None = None
    if isinstance(function, tree.Function):
        own = [parameter.name or "" for parameter in function.parameters]
        names[: len(own)] = own[: len(names)]
        body = _without_return(function.body)
        if (
            extra
            or len(own) != len(samples)
            or not is_expression(body)
            or _has_remarks(s, function)
        ):
            name = s.session.fresh("compute" if samples else "simulate")
            define(s, name, function)
            function, body = Name(name), None
    elif not isinstance(function, Name):
        raise Gap("a function that is computed")
    inner = s.inner()
    inner.repeated = True
    python = [inner.bind(name, sample) for name, sample in zip(names, samples, strict=True)]
    return python, inner.port(
        body or tree.Call(function, (*call("", *map(Name, names)).arguments, *extra))
    )


def _has_remarks(s: Scope, function: tree.Function) -> bool:
    found = (s.session.remarks.get(part) for part in tree.walk(function.body))
    return s.steps is not None and any(r and (any(r.above) or r.beside) for r in found)


def _without_return(body: Node) -> Node:
    match body:
        case tree.Block([inner]) | tree.Call(Name("return"), [Argument(_, Node() as inner)]):
            return _without_return(inner)
    return body


def as_lambda(s: Scope, function: Node, samples: list[Code], extra: Arguments = ()) -> Code:
    names, body = applied(s, function, samples, extra, "x")
    direct = body.text.removesuffix(f"({listed(names)})")
    simple = (
        direct != body.text
        and direct.replace(".", "").isidentifier()
        and not set(direct.split(".")) & set(names)
    )
    return s.code(direct if simple else f"lambda {listed(names)}: {body}")
