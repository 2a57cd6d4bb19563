"""Matrices. One without dimnames is a numpy array, and one with them is a marked data frame."""

import pandas as pd

from tidyreg.porting.code import Code, Gap, keywords, listed
from tidyreg.porting.rulebook import Called, Dots, flag, rewrite, rule, spell
from tidyreg.porting.rules.frames import label
from tidyreg.porting.scope import Scope
from tidyreg.syntax.tree import Name


@rule("matrix")
def _matrix(
    s: Scope,
    data: Code | None = None,
    nrow: Code | None = None,
    ncol: Code | None = None,
    byrow: Code | None = None,
    dimnames: Code | None = None,
) -> str:
    data = data or s.code("np.nan")
    rows, columns = (f"{n:int}" if n else "-1" for n in (nrow, ncol))
    columns = columns if nrow or ncol else "1"
    if data.fits("scalar"):
        shape = f"({rows if nrow else 1}, {columns if ncol else 1})"
        text = f"np.zeros({shape})" if data.text == "0" else f"np.full({shape}, {data})"
    else:
        values = f"{data:array}.ravel('F')" if data.fits("matrix") else f"{data.to('plain'):values}"
        if nrow and ncol and s.evaluate(f"np.size({values}) != {rows} * {columns}"):
            values = f"np.resize({values}, {rows} * {columns})"
        order = (
            "" if flag(byrow) or "1" in (s.code(rows).text, s.code(columns).text) else ", order='F'"
        )
        text = f"np.reshape({values}, ({rows}, {columns}){order})"
    return f"as_matrix(pd.DataFrame({text}, *{dimnames:list}))" if dimnames else text


@rule("cbind rbind")
def _bind(s: Scope, called: Called, dots: Dots) -> Code | str:
    """R names a vector's column after the variable that it came from."""
    parts = [(argument, s.port(argument.value)) for argument in dots]
    passed: list[tuple[str | None, Code]] = []
    for argument, value in parts:
        name = argument.name
        if isinstance(argument.value, Name) and value.fits("vector|scalar"):
            name = name or argument.value.name
        elif (
            called == "cbind"
            and value.fits("vector|scalar")
            and any(v.fits("frame") for _, v in parts)
        ):
            name = name or label(argument)
        passed.append((name if value.fits("vector|scalar|dict") or argument.name else None, value))
    stack, axis = ("column_stack", 0) if called == "cbind" else ("vstack", -1)
    unnamed = all(
        not name and v.fits("array numeric|series numeric !named !nullable") for name, v in passed
    )
    if unnamed and len({value.value.shape[axis] for _, value in passed}) == 1:
        return f"np.{stack}([{listed(f'{value:plain}' for _, value in passed)}])"
    shown = [
        (name, f"{value.to('plain'):shown}" if "plain" in value.forms else f"{value:shown}")
        for name, value in passed
    ]
    last = max((place for place, (name, _) in enumerate(shown) if not name), default=-1)
    if len({name for name, _ in shown[last + 1 :]}) < len(shown[last + 1 :]):
        last = len(shown) - 1
    early = [f"{{{name!r}: {value}}}" if name else value for name, value in shown[: last + 1]]
    return s.code(
        f"{called}({listed(early + keywords((str(n), v) for n, v in shown[last + 1 :]))})"
    )


def _labels(x: Code, axis: int) -> pd.Index | None:
    labels = x.value.axes[axis] if x.fits("pandas !series") else None
    return None if x.fits("matrix") and isinstance(labels, pd.RangeIndex) else labels


@rule("%*%")
def _product(s: Scope, x: Code, y: Code) -> Code | str:
    """R makes a row or a column of a vector, whichever fits, and the result is always a matrix."""
    if x.fits("scalar") or y.fits("scalar"):
        raise Gap("%*% with a single number")
    if y.fits("vector"):
        as_row = x.fits("!vector") and x.value.shape[1] == 1 and y.size > 1
        y = s.code(f"{y:array}[None, :]" if as_row else f"{y:array}[:, None]")
    if x.fits("vector"):
        x = s.code(f"{x:array}[None, :]" if x.size == len(y.value) else f"{x:array}[:, None]")
    if x.fits("pandas") and y.fits("pandas") and not x.value.columns.equals(y.value.index):
        if _labels(y, 1) is not None:
            return f"as_matrix({x} @ {y}.set_axis({x}.columns))"
        y = y.to("array")
    product = s.code(f"{x} @ {y}")
    return f"as_matrix({product})" if product.fits("frame") else product


@rule("sweep")
def _sweep(s: Scope, x: Code, MARGIN: Code, STATS: Code, FUN: Code | None = None) -> str | None:
    operator, along = FUN.constant if FUN else "-", {1: "[:, None]", 2: ""}[MARGIN.constant]
    return f"{x} {operator} {STATS:array}{along}" if operator in ("+", "-", "*", "/") else None


@rule("eigen")
def _eigen(s: Scope, x: Code, symmetric: Code | None = None) -> str | None:
    if not s.evaluate(f"np.allclose({x:array}, {x:array}.T)"):
        return None
    return f"dict(zip(['values', 'vectors'], (part[..., ::-1] for part in linalg.eigh({x}))))"


@rule("diag")
def _diag(s: Scope, x: Code | None = None, nrow: Code | None = None) -> Code | str | None:
    if nrow:
        return f"np.eye({nrow:int})" if x is None else f"{x:values} * np.eye({nrow:int})"
    if (
        x
        and x.fits("pandas !series")
        and _labels(x, 0) is not None
        and x.value.index.equals(x.value.columns)
    ):
        once = f"{x}.pipe(lambda m: pd.Series(np.diag(m), m.index))"
        return s.code(f"pd.Series(np.diag({x}), {x}.index)" if x.is_name else once, bare=False)
    return x and (f"np.eye({x:int})" if x.fits("scalar") else f"np.diag({x:plain})")


@rule("outer %o%")
def _outer(s: Scope, X: Code, Y: Code, FUN: Code | None = None) -> str | None:
    ufunc = {"*": "multiply", "+": "add", "-": "subtract"}.get(FUN.constant if FUN else "*")
    return ufunc and f"np.{ufunc}.outer({X:array}, {Y:array})"


@rule("kronecker %x%")
def _kronecker(s: Scope, X: Code, Y: Code) -> str | None:
    alike = X.shape == Y.shape and X.fits("vector|matrix")
    return f"np.kron({X:array}, {Y:array})" if alike else None


@rule("combn")
def _combinations(s: Scope, x: Code, m: Code, simplify: Code | None = None) -> str | None:
    if not x.fits("vector !single !factor|scalar numeric"):
        return None
    items = s.r("1:n", n=x) if x.fits("scalar") else x
    each = f"itertools.combinations({items:plain}, {m:int})"
    return f"np.array(list({each})).T" if flag(simplify, True) else f"[np.array(c) for c in {each}]"


spell(
    {
        "t(x)": {
            "matrix": "{x}.T",
            "frame": "as_matrix({x}.T)",
            "named": "as_matrix(pd.DataFrame([{x}.to_numpy()], columns={x}.index))",
            "vector": "{x:array}[None, :]",
        },
        "solve(a)": {
            "array": "np.linalg.inv({a})",
            "pandas": "as_matrix(pd.DataFrame(np.linalg.inv({a}), {a}.columns, {a}.index))",
        },
        "solve(a, b)": {"array": "np.linalg.solve({a}, {b})"},
        "ginv(X)": {"matrix": "np.linalg.pinv({X:array})"},
        "chol2inv(x)": {"matrix array": "np.linalg.inv(np.triu({x}).T @ np.triu({x}))"},
        "det(x)": "np.linalg.det({x})",
        "chol(x)": {"array": "np.linalg.cholesky({x}).T"},
        "drop(x)": {"single": "{x:scalar}", "array": "{x}.squeeze()", "pandas": "{x}.squeeze()"},
        "as.matrix data.matrix(x)": {
            "matrix": "{x}",
            "frame|named": "as_matrix({x})",
            "vector": "{x:array}[:, None]",
        },
        "dim(x)": {"frame|matrix": "np.array({x}.shape)", "vector|scalar|list|dict": "None"},
        "nrow NROW(x)": {"frame|matrix": "len({x})"},
        "NROW(x)": {"vector": "len({x})"},
        "ncol NCOL(x)": {"frame|matrix": "{x}.shape[1]"},
        "colnames(x)": {"pandas !series": "{x}.columns.to_numpy()", "array": "None"},
        "rownames row.names(x)": {
            "numbered": "({x}.index + 1).astype('str').to_numpy()",
            "pandas": "{x}.index.to_numpy()",
            "array": "None",
        },
        "upper.tri(x)": "np.triu(np.ones({x}.shape, dtype=bool), 1)",
        "lower.tri(x)": "np.tril(np.ones({x}.shape, dtype=bool), -1)",
    }
)
rewrite(
    {
        "crossprod(x)": "t(x) %*% x",
        "crossprod(x, y)": "t(x) %*% y",
        "tcrossprod(x)": "x %*% t(x)",
        "tcrossprod(x, y)": "x %*% t(y)",
        "solve(a, b)": "solve(a) %*% b",
        "cov2cor(V)": "V / sqrt(diag(V) %o% diag(V))",
    }
)
