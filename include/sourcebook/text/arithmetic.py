"""Does a sum over figures that stand in a text. Whoever names the sum never gives its result."""

import ast
import operator
import re
from collections.abc import Callable, Iterable
from decimal import ROUND_HALF_UP, Decimal, localcontext

from sourcebook.text.quantities import find_quantities

_OPERATORS: dict[type, Callable[[Decimal, Decimal], Decimal]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_NUMBER = re.compile(r"\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|\.\d+")
_SIGNS = str.maketrans("×÷−（）", "*/-()", "$€£¥%")
# Signs are dropped, so 200 * 5% would come to 1,000.
_PERCENT_AS_FACTOR = re.compile(r"\*[^*/]*%|%[ )]*\*(?! *100\b)|\d[ )]*/[^*/]*%")
_LONGEST = 300  # Characters.
_SCALES = {Decimal(10) ** power for power in (2, 3, 4, 6, 8, 9)}  # Per cent, and thousands to millions and the like.
_PLACES = 2


def calculate(expression: str, sources: Iterable[str]) -> Decimal:
    """Raises ValueError, with the cause, for anything but + - * / over figures of the sources.

    It may also multiply or divide by a scale, divide by the count of what it adds up, and take 1 from a ratio.
    """
    if _PERCENT_AS_FACTOR.search(expression[:_LONGEST].replace("×", "*").replace("÷", "/")):
        raise ValueError("to multiply or divide by a percentage, write it as a figure / 100")
    plain = _NUMBER.sub(lambda number: number[0].replace(",", ""), expression.translate(_SIGNS)).strip()
    if len(plain) > _LONGEST or not re.fullmatch(r"[\d.+\-*/() ]+", plain):
        raise ValueError("a sum may hold only figures, + - * / and brackets")
    try:
        return _value(ast.parse(plain, mode="eval").body, {n for text in sources for n in _figures(text)})
    except (SyntaxError, ArithmeticError) as error:
        raise ValueError("the sum cannot be worked out") from error


def written(value: Decimal) -> str:
    """To two places, or to three significant digits where that says more."""
    places = max(_PLACES, 2 - value.adjusted())
    with localcontext(rounding=ROUND_HALF_UP):
        return f"{value:z,.{places}f}".rstrip("0").removesuffix(".")


def _figures(text: str) -> set[Decimal]:
    digits = {Decimal(number.replace(",", "")) for number in _NUMBER.findall(text)}
    return digits | {abs(Decimal(str(q.value))) for q in find_quantities(text) if q.kind not in ("date", "time")}


def _value(node: ast.expr, allowed: set[Decimal], constants: Iterable[Decimal] = ()) -> Decimal:
    match node:
        case ast.Constant(value=int() | float() as number):
            if (figure := Decimal(str(number))) not in allowed and figure not in constants:
                raise ValueError(f"{number} does not stand in the cited text")
            return figure
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign):
            return _value(node.operand, allowed) * (-1 if isinstance(sign, ast.USub) else 1)
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            first = _value(left, allowed, _constants(sign, right))
            is_constant = isinstance(left, ast.Constant) and first not in allowed  # Then the other must be cited.
            second = _value(right, allowed, () if is_constant else _constants(sign, left))
            return _OPERATORS[type(sign)](first, second)
    raise ValueError("a sum may hold only figures, + - * / and brackets")


def _constants(sign: ast.operator, other: ast.expr) -> set[Decimal]:
    """What may stand beside `other` without being in a source."""
    if isinstance(sign, ast.Mult | ast.Div):
        return _SCALES | {Decimal(_terms(other))}
    return {Decimal(1)} if isinstance(other, ast.BinOp) and isinstance(other.op, ast.Div) else set()


def _terms(node: ast.expr) -> int:
    adds = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub)
    return _terms(node.left) + _terms(node.right) if isinstance(node, ast.BinOp) and adds else 1
