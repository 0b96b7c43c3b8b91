from unittest.mock import patch

from tussle.engine.play.set_up import SetUp


def first_engine():
    """Encounters that are opened within it take engine 1, as those of the first release did."""
    return patch.object(SetUp.__new__, "__defaults__", (1,))
