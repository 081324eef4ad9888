"""Round to a product of a number and its count of digits: down, unless that loses a digit."""

from decimal import MAX_EMAX, MAX_PREC, Context, Decimal, setcontext


def main() -> None:
    # Decimal reads and divides a million digits in linear time, which int does not.
    setcontext(Context(prec=MAX_PREC, Emax=MAX_EMAX))
    length = Decimal(input())
    for digits in range(length.adjusted() + 1, 0, -1):
        n = length // digits
        if n.adjusted() + 1 >= digits:
            if (n * digits).adjusted() < length.adjusted():
                n += 1
            print(min(n, Decimal("9" * digits)) * digits)
            return


main()
