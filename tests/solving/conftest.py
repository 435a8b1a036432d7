from unittest.mock import patch

import pytest

from benchmarks.twist_pictures import hide_legends


@pytest.fixture
def unseen_legend():
    hide_legends()
    yield
    patch.stopall()
