"""Runs the named test modules. A skipped test fails the run."""

import sys
import unittest

result = unittest.main(module=None, verbosity=2, exit=False, warnings="ignore").result
for test, reason in result.skipped:
    print(f"SKIPPED: {test}: {reason}", file=sys.stderr)
sys.exit(0 if result.wasSuccessful() and result.testsRun and not result.skipped else 1)
