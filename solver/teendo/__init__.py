"""Exact open-hand answers for 3-2-5, 532, 3-5-8, 9-5-2 and 7-8.

The names in this module are the public interface. The subpackages are how it is built, and may change.
"""

from teendo.advice import *  # noqa: F403
from teendo.core import *  # noqa: F403
from teendo.data import *  # noqa: F403
from teendo.deals import *  # noqa: F403
from teendo.game import *  # noqa: F403
from teendo.rendering import *  # noqa: F403
from teendo.solving import *  # noqa: F403
from teendo.version import __version__ as __version__
