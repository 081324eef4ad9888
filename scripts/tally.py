"""Prints `N passed, N failed` from meson's JUnit file and its exit status."""

import sys
from xml.etree import ElementTree


def main(path: str, status: int) -> int:
    passed = failed = skipped = 0
    for case in ElementTree.parse(path).iter("testcase"):
        if case.find("failure") is not None or case.find("error") is not None:
            failed += 1
        elif case.find("skipped") is not None:
            skipped += 1
        else:
            passed += 1
    # A test program that crashes or leaks after its last case has no failed case to show for it.
    failed = max(failed, status)
    print(f"{passed} passed, {failed} failed" + (f", {skipped} skipped" if skipped else ""))
    return int(failed > 0 or passed == 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], int(sys.argv[2])))
