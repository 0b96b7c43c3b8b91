"""For a ruleset's own tests, under any test runner. See docs/building/plugins.md."""

from tussle.adapters.conformance.checking import check_ruleset
from tussle.adapters.conformance.freezing import freeze
from tussle.adapters.conformance.frozen import check_frozen
from tussle.adapters.conformance.table import Table

__all__ = ["Table", "check_frozen", "check_ruleset", "freeze"]
