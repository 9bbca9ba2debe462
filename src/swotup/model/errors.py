"""Faults that the user can mend."""


class UserError(Exception):
    """Its message says where, what and what to do, and is shown without a traceback."""


class DamagedDatabase(UserError):
    """The database cannot be used until it is restored."""
