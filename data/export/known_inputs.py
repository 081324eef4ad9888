#!/usr/bin/env python3
"""Accepts exactly the inputs that `setjudge export` wrote, known by their size and CRC-32.

It knows nothing of the input format. It shows that no test has been changed or added since the
export, when each was held against the problem's own description and validators, if it had any.
"""

import sys
import zlib

KNOWN: set[tuple[int, int]] = {
    # INPUTS
}

data = sys.stdin.buffer.read()
if (len(data), zlib.crc32(data)) not in KNOWN:
    print("this input is not one of those that were exported", file=sys.stderr)
    sys.exit(43)
sys.exit(42)
