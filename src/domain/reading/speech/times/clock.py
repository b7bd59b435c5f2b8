"""Times as transcripts write them."""

CLOCK = r"\d{1,6}:\d{1,2}(?::\d{1,2})?(?:[.,]\d{1,9})?"
"""A pattern for `m:ss` or `h:mm:ss`, padded or not, with or without a fraction."""


def clock_ms(clock: str, *, unpadded: bool = False) -> int:
    """The milliseconds in a match of `CLOCK`.

    Teams pads no field, not even the milliseconds, so its `0:0:3.5` is 3,005 ms.
    """
    whole, _, fraction = clock.replace(",", ".").partition(".")
    seconds = 0
    for field in whole.split(":"):
        seconds = seconds * 60 + int(field)
    milliseconds = fraction[:3].zfill(3) if unpadded else fraction[:3].ljust(3, "0")
    return seconds * 1000 + int(milliseconds)
