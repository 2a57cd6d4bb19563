"""The lesson's own functions. A body is ported when it is called, for the arguments it gets."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from tidyreg.porting import survey
from tidyreg.porting.code import Code, Done, Gap, keywords, listed
from tidyreg.porting.figures import fold
from tidyreg.porting.names import argument_name
from tidyreg.porting.rulebook import Arguments, call, match, rule
from tidyreg.porting.runner import Pending, same
from tidyreg.porting.scope import Scope, Step, indented
from tidyreg.porting.session import exported, plotting
from tidyreg.porting.statements import DEFINE, statement, use
from tidyreg.syntax import tree
from tidyreg.syntax.tree import Argument, Name, Node

Given = dict[str, Code | None]
"""The arguments of a call by parameter. None stands for a value that is not known."""


@dataclass
class Version:
    """A function in Python, and the facts of its result. Other types may need a second one."""

    name: str
    text: str = ""
    bare: bool = False
    groups: tuple[str, ...] = ()
    role: str = "effect"


@dataclass
class Trace:
    """What is found out about a body while it is ported."""

    result: Version
    locals: set[str]
    renamed: dict[str, str]
    dots: list[Argument]
    """What `...` stands for: in Python, parameters like any other."""
    borrowed: set[str] = field(default_factory=set)
    """Variables that it reads from outside and then assigns, which Python forbids."""
    outer: set[str] = field(default_factory=set)


class Function:
    def __init__(self, scope: Scope, name: str, node: tree.Function) -> None:
        self.scope, self.name, self.node = scope, name, node
        self.defaults = {p.name or "": p.value for p in node.parameters if p.name != "..."}
        self.required = [name for name, default in self.defaults.items() if not default]
        self._columns = set(map(survey.embraced, tree.walk(node.body)))
        self.versions: list[Version] = []
        self._by_types: dict[tuple[object, ...], Version] = {}
        self._active = False
        self.awaits_formula = False
        """A formula calls it by its name, which must therefore go to the version for columns."""

    def render(self) -> str:
        """With no call to learn from, only a body that is the same for all types can be ported."""
        versions = self.versions or [self._trace(dict.fromkeys(self.required), [], {})]
        return "\n".join(version.text for version in versions)

    def call(self, s: Scope, arguments: Arguments) -> Code:
        if self._active:
            raise Gap(f"{self.name}(), which calls itself")
        if self.awaits_formula:
            self.awaits_formula = False
            with suppress(Gap):
                self.prepare_for_vectors(s)
        formals = [
            p.name if p.name == "..." else argument_name(p.name or "") for p in self.node.parameters
        ]
        found, extra = match(self.name, formals, arguments)
        given: Given = {}
        passed, in_order = [], True
        for name in self.defaults:
            argument = found.get(argument_name(name))
            in_order = in_order and bool(argument and not argument.name)
            if argument:
                is_column = name in self._columns and isinstance(argument.value, Name)
                node = (
                    tree.String(survey.root(argument.value or argument) or "")
                    if is_column
                    else argument.value
                )
                value = given[name] = s.port(node)
                key = s.session.python_name(name)
                passed += [f"{value}"] if in_order else keywords([(key, value)])
        dots = []
        for number, argument in enumerate(extra, 1):
            name = argument.name or f"argument_{number}"
            given[name] = s.port(argument.value)
            passed += keywords([(s.session.python_name(name), given[name])])
            dots.append(Argument(argument.name, Name(name)))
        types = tuple((name, *_type(value)) for name, value in given.items() if value)
        if types not in self._by_types:
            self._by_types[types] = self._version(s, self._trace(given, dots, {}), listed(passed))
        version = self._by_types[types]
        text = f"{version.name}({listed(passed)})"
        code = s.code(text, bare=version.bare, groups=version.groups, role=version.role)
        s.draws[code.text] += survey.are_random(survey.calls(self.node))
        return code

    def prepare_for_vectors(self, s: Scope) -> None:
        """A formula hands it columns, whatever else the lesson does."""
        column = Argument(None, Done(s.code("np.array([0.25, 0.5, 0.75])")))
        if not self.call(s, [column] * len(self.required)).text.startswith(f"{self.name}("):
            raise Gap(f"{self.name}() both inside a formula and on other types outside it")
        self.scope.namespace[self.name] = s.namespace[self.name] = s.session.shared[self.name]

    def _version(self, s: Scope, new: Version, passed: str) -> Version:
        """An earlier version serves if it reads the same, or gives the same for this call."""
        for old in self.versions:
            if old.text.partition("(")[2] == new.text.partition("(")[2]:
                return replace(new, name=old.name)
        if self.versions:
            name = s.session.fresh(self.name)
            new = replace(new, name=name, text=new.text.replace(self.name, name, 1))
        self.scope.define(new.name, new.text)
        for old in self.versions if new.role != "effect" else ():
            try:
                if same(*(s.evaluate(f"{each.name}({passed})") for each in (old, new))):
                    return replace(new, name=old.name)
            except Gap:
                continue
        self.versions.append(new)
        return new

    def _trace(self, given: Given, dots: list[Argument], renamed: dict[str, str]) -> Version:
        """Port the body while running it on the arguments, and then undo what it did."""
        body, session, s = self.node.body, self.scope.session, self.scope.inner()
        own = survey.assigned(body) - set(self.defaults) - survey.assigned_outside(body)
        trace = s.function = Trace(Version(self.name), own, renamed, dots)
        steps = s.steps = []
        s.repeated = True
        s.running = s.running and all(value and value.scope.running for value in given.values())
        s.namespace.pop(session.figure, None)
        undo, self._active = s.checkpoint(body), True
        try:
            head = self._bind(s, given)
            for name in [*renamed, *self.defaults]:
                value = (self.scope if name in renamed else s).port(Name(name))
                copy = name in survey.changed_in_place(body) and not value.seems("scalar|null")
                if copy or name in renamed:
                    s.emit(f"{s.declare(name, value)} = {value}{'.copy()' * copy}")
            statement(s, body, give_back)
        finally:
            undo()
            self._active = False
        if borrowed := [name for name in trace.borrowed - set(renamed) if self.scope.find(name)]:
            names = {name: session.fresh(f"{session.python_name(name)}_local") for name in borrowed}
            return self._trace(given, dots, renamed | names)
        if trace.outer:
            word = "nonlocal" if self.scope.function else "global"
            steps.insert(0, Step(f"{word} {listed(map(session.python_name, sorted(trace.outer)))}"))
        text = f"def {self.name}({head}):\n{indented(fold(steps, session.figure))}"
        return replace(trace.result, text=text)

    def _bind(self, s: Scope, given: Given) -> str:
        """Set the parameters for the trace, and give Python's list of them."""
        head: list[str] = []
        computed: dict[str, Node] = {}
        for name, default in (self.defaults | dict.fromkeys(given) | self.defaults).items():
            python, value = s.declare(name), given.get(name)
            s.namespace[python] = Pending() if name in given else None
            if (
                default
                and set(tree.variable_names(default)) <= {"T", "F", "pi"}
                and survey.calls(default) <= {"c"}
            ):
                head.append(f"{python}={s.port(default).text}")
                value = value or s.port(default)
            else:
                optional = default or name not in given or "=" in "".join(head)
                head.append(python + "=None" * bool(optional))
                computed |= {name: default} if default else {}
            if value:
                s.bind(name, value)
        for name, default in computed.items():  # R computes a default within the function
            setting = tree.Binary("<-", Name(name), default)
            statement(s, tree.If(call("is.null", Name(name)), setting, None))
        return listed(head)


def _type(value: Code) -> tuple[object, ...]:
    if not value.scope.running or not value.known:
        return (value.text,)
    columns = tuple(value.value) if value.fits("frame|dict") else ()
    word = value.value if value.fits("scalar logical|scalar character") else None
    return type(value.value), value.shape, value.type, value.bare, value.fits("na"), columns, word


def give_back(s: Scope, value: Code) -> None:
    """Return the value from the function that is being ported."""
    if value.role not in ("", "formula", "invisible"):
        use(s, value)
        return
    result = s.function.result
    if s.running or result.role == "effect":
        result.role = "invisible" if value.role == "invisible" else ""
        result.groups, result.bare = value.groups, s.running and value.known and value.bare
    s.write(Step(f"return {s.drawing_once(value.text)}"))
    s.running = False


@rule("return")
def _return(s: Scope, value: Node | None = None) -> Code:
    if not s.function or s.steps is None:
        raise Gap("return() outside a function's own statements")
    if value:
        statement(s, value, give_back)
    if not (s.steps and s.steps[-1].render().startswith("return")):
        s.write(Step("return"))
    s.running = False
    return s.nothing()


@rule(DEFINE)
def define(s: Scope, target: Node, node: Node) -> Code:
    assert isinstance(target, Name) and isinstance(node, tree.Function)
    python = s.session.python_name(target.name)
    if python in exported() or (
        python.startswith(("geom_", "theme_", "stat_")) and python in plotting()
    ):
        python += "_"
    function = s.functions[target.name] = Function(s, python, node)
    function.awaits_formula = target.name in s.session.called_in_formulas
    s.write(Step(function.render))
    s.variables.pop(target.name, None)
    s.namespace.pop(python, None)
    return s.nothing()
