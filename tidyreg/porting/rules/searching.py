"""Sorting and searching vectors. Positions count from 1, and know their form that counts from 0."""

from tidyreg.porting.code import Code, listed
from tidyreg.porting.rulebook import Called, Dots, flag, rule, spell
from tidyreg.porting.scope import Scope


@rule("which")
def _which(s: Scope, x: Code) -> Code:
    x = s.code(f"{x:array}.ravel('F')") if x.fits("matrix") else x
    zero = f"np.flatnonzero({x.to('mask'):flags})"
    if x.fits("named"):
        text = f"pd.Series(np.arange(1, len({x}) + 1), {x}.index)[{x:mask}]"
        return s.code(text, bare=False, zero=zero, values=f"{zero} + 1")
    return s.code(f"{zero} + 1", zero=zero)


@rule("which.max which.min")
def _which_extreme(s: Scope, called: Called, x: Code) -> Code:
    method = called.replace("which.", "arg")
    x = x.to("flat").to("values") if x.fits("matrix") else x
    zero = f"np.nan{method}({x})" if x.fits("array na") else f"{x}.{method}()"
    if x.fits("named"):
        return s.code(
            f"pd.Series({zero} + 1, {x}.index[[{zero}]])", bare=False, one="yes", zero=zero
        )
    return s.code(f"{zero} + 1")


@rule("order")
def _order(s: Scope, dots: Dots, decreasing: Code | None = None) -> Code | None:
    keys, down = [s.port(argument.value) for argument in dots], flag(decreasing)
    if any(argument.name for argument in dots):
        return None
    ranks = []
    for key in keys:
        key = s.code(f"factor({key})") if key.fits("character") else key
        key = s.r("as.integer(x)", x=key) if key.fits("factor|logical|matrix") else key
        ranks.append(f"-{key:array}" if down else f"{key:array}")
    zero = (
        f"np.lexsort(({listed(ranks[::-1])}))"
        if keys[1:]
        else f"np.argsort({ranks[0]}, kind='stable')"
    )
    return s.code(f"{zero} + 1", zero=zero)


@rule("sort")
def _sort(s: Scope, x: Code, decreasing: Code | None = None) -> Code | str:
    down = flag(decreasing)
    x = x.to("flat").to("values") if x.fits("matrix") else x
    x = s.r("x[!is.na(x)]", x=x) if x.fits("na") else x
    if x.fits("numeric !named"):
        return f"np.sort({x:plain})" + "[::-1]" * down
    if x.fits("numeric"):
        return f"{x}.sort_values({'ascending=False, ' * down}kind='stable')"
    return s.r("x[order(x, decreasing = down)]", x=x, down=s.code(str(down)))


spell(
    {
        "match(x, table)": {
            "scalar": "{table:list}.index({x}) + 1",
            "vector": "np.array([{table:list}.index(item) + 1 for item in {x:plain}])",
        },
        "setdiff(x, y)": {"vector": "pd.Index({x:plain}).difference({y:range}, False).to_numpy()"},
        "intersect(x, y)": {"vector": "pd.Index({x:plain}).intersection({y:range}).to_numpy()"},
        "rank(x, ties.method = 'average')": {
            "series numeric !na": "{x}.rank(method={ties_method})",
            "vector numeric !na": "{x:series}.rank(method={ties_method}).to_numpy()",
        },
        "findInterval(x, vec)": "np.searchsorted({vec:plain}, {x}, side='right')",
    }
)
