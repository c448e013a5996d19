"""Why a call was refused."""

from ._data import Diagnostic


class Error(Exception):
    """A call was refused, and changed nothing."""

    diagnostics: tuple[Diagnostic, ...] = ()
    """The errors and warnings of a file, scene or query, with their places."""


class SourceError(Error):
    """A file, scene or query can't be read, or has errors."""


class BadNameError(Error, LookupError):
    """The agent declares nothing of that kind by that name."""


class BadValueError(Error, ValueError):
    """A value does not fit its declaration, or is NaN or infinite, or there are too many or too few."""


class StateError(Error):
    """The action is not possible or not running, or the member has left its crowd."""


class SnapshotError(Error):
    """A snapshot is cut short, corrupt, of the wrong kind, or from a newer version."""
