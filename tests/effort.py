"""How hard the tests try. `--hypothesis-profile full`, as in CI, gives the sizes that they name."""

from hypothesis import HealthCheck, settings

_FULL = 100

settings.register_profile(
    "full",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=_FULL,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile("quick", settings.get_profile("full"), max_examples=_FULL // 4)
settings.register_profile("thorough", settings.get_profile("full"), max_examples=_FULL * 20)


def is_quick():
    return settings.get_current_profile_name() == "quick"


def scaled(number):
    """A number of examples or the size of an input: a quarter of it in a quick run."""
    return number // 4 if is_quick() else number
