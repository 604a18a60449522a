"""Finds the false and missing tags, and the network of dependencies, that a table hides."""

from typing import TYPE_CHECKING

from latens._java import InputError, LatensWarning
from latens._jobs import clean, differ, network, review
from latens._models import get_model, models
from latens._results import Cleaning, Differences, Network

__all__ = ["Cleaning", "Differences", "InputError", "LatensWarning", "Network", "Tagger"]
__all__ += ["clean", "differ", "get_model", "models", "network", "review"]

if TYPE_CHECKING:
    from latens._tagger import Tagger
else:
    # Importing scikit-learn takes a second, which only the estimator's users should pay.
    def __getattr__(name: str) -> type:
        if name != "Tagger":
            raise AttributeError(f"module 'latens' has no attribute {name!r}")
        from latens._tagger import Tagger

        return Tagger
