"""`python -m tidyreg` is the `tidyreg` command."""

import sys

from tidyreg.cli import main

if __name__ == "__main__":
    sys.exit(main())
