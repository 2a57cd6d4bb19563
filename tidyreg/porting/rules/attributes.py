"""Names and levels: `names(x) <-`, `levels(f) <-`, and the names of a table of tests."""

import ast

from tidyreg.porting.code import Code
from tidyreg.porting.rulebook import Called, rule
from tidyreg.porting.scope import Scope
from tidyreg.porting.statements import store
from tidyreg.syntax.tree import Node


@rule("names<- colnames<- rownames<- row.names<-")
def _names(s: Scope, called: Called, x: Node, value: Code) -> Code | None:
    old = s.port(x)
    rows = called.startswith("row")
    if value.text == "None":
        text = f"{old}.reset_index(drop=True)" if rows and old.fits("pandas") else f"{old:values}"
        store(s, x, s.code(text))
        return s.nothing()
    if not value.fits("character|list"):
        value = s.r("as.character(x)", x=value)
    labels = f"[{value}]" if value.fits("scalar") else f"{value.to('plain'):values}"
    if old.fits("frame|matrix pandas") and isinstance(old.tree, ast.Name | ast.Subscript):
        s.emit(f"{old}.{'index' if rows else 'columns'} = {labels}")
    elif old.fits("matrix"):
        store(
            s,
            x,
            s.code(f"as_matrix(pd.DataFrame({old}, {'index' if rows else 'columns'}={labels}))"),
        )
    else:
        store(s, x, s.r("setNames(x, value)", x=old, value=value))
    return s.nothing()


@rule("dimnames<-")
def _dimnames(s: Scope, x: Node, value: Code) -> Code:
    old = s.port(x)
    axes = f"*{value:list}"
    store(s, x, s.code(f"as_matrix(pd.DataFrame({old:array}, {axes}))"))
    return s.nothing()


@rule("levels<-")
def _levels(s: Scope, x: Node, value: Code) -> Code | None:
    old = s.port(x)
    if not old.fits("factor") or value.fits("dict"):
        return None
    store(s, x, s.code(f"factor({old}, levels({old}), labels={value:plain})"))
    return s.nothing()


@rule("diag<-")
def _diagonal(s: Scope, x: Code, value: Code) -> Code | None:
    if not x.fits("matrix array"):
        return None
    s.emit(f"np.fill_diagonal({x}, {value})")
    return s.nothing()


@rule("names")
def _columns_of_table(s: Scope, x: Code) -> Code | None:
    return s.r("names(x)", x=s.code(f"{x}.frame")) if x.seems("tabular") else None
