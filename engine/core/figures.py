"""Numbers as text that any language can rewrite in its own notation."""

from .messages import Figure


def number(value: float, digits: int = 0, signed: bool = False) -> Figure:
    """With a true minus sign, and no sign on what rounds to zero.

    >>> number(-1234.5, 1), number(-0.001, 2), number(3, signed=True)
    ('−1,234.5', '0.00', '+3')
    """
    return Figure("".join(_sign_and_digits(value, digits, signed)))


def money(amount: float, digits: int = 2, signed: bool = False) -> Figure:
    """Dollars: "$4.25", "−$8"."""
    return Figure("$".join(_sign_and_digits(amount, digits, signed)))


def percent(share: float, digits: int = 0) -> Figure:
    """A share of 1, out of 100: "38.2%"."""
    return Figure(number(100 * share, digits) + "%")


def in_full(value: float, in_percent: bool = False) -> Figure:
    """With the decimals that it needs, up to six figures: "3.5", "12.5%"."""
    digits = f"{100 * value:,.6g}%" if in_percent else f"{value:,.0f}" if abs(value) >= 1e5 else f"{value:,.6g}"
    return Figure(digits.replace("-", "−", 1) if value < 0 else digits)


def _sign_and_digits(value: float, digits: int, signed: bool) -> tuple[str, str]:
    text = f"{abs(value):,.{digits}f}"
    if not text.strip("0."):
        return "", text
    return "−" if value < 0 else "+" if signed else "", text
