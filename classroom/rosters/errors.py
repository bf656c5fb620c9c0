"""Why a service said no."""


class RefusedError(Exception):
    """Nothing was changed. The message is for the user, and names the cause."""
