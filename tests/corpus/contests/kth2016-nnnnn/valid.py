"""Accept the product of a number and its count of digits."""

import sys
from decimal import MAX_EMAX, MAX_PREC, Context, Decimal, setcontext


def valid() -> bool:
    # Decimal reads and divides a million digits in linear time, which int does not.
    setcontext(Context(prec=MAX_PREC, Emax=MAX_EMAX))
    length = Decimal(input())
    for digits in range(length.adjusted() + 1, 0, -1):
        n, rest = divmod(length, digits)
        if n.adjusted() + 1 >= digits:
            return n.adjusted() + 1 == digits and rest == 0
    return False


sys.exit(0 if valid() else 1)
