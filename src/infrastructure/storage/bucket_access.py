"""Reaching an object store through fsspec (extra `s3`), and wording what goes wrong there."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from ...domain.base.errors import (
    ArgumentError,
    ChunkfitError,
    InputError,
    MissingExtraError,
    StorageError,
)

_SCHEMES = ("s3", "gs", "az", "memory")
_S3_SETTINGS = {
    # By default two layers retry a server that is gone, for over a minute.
    "connect_timeout": 5,
    "retries": {"total_max_attempts": 2, "mode": "standard"},
    # Some servers send a whole object's checksum with a part of it. The index has its own hashes.
    "response_checksum_validation": "when_required",
}
_S3_ATTEMPTS = 3


class Bucket:
    """A location in an object store. Credentials come from where the store's own tools look."""

    def __init__(self, url: str) -> None:
        scheme, _, key = url.partition("://")
        if scheme not in _SCHEMES:
            raise ArgumentError(f"{scheme}:// is not supported. Download the file, or use s3://.")
        if "@" in key.partition("/")[0] or ":" in key.partition("/")[0]:
            raise ArgumentError(
                "a URL must hold no credentials. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY."
            )
        self.scheme = scheme
        self.key = key.strip("/")
        self.url = self.url_of(self.key)

    def url_of(self, key: str) -> str:
        """The URL for a key that fsspec gave."""
        return f"{self.scheme}://{key.lstrip('/')}"

    @contextmanager
    def reached(self) -> Iterator[Any]:
        """Give the file system, and reword its errors, since they may repeat a credential."""
        try:
            yield self._file_system()
        except (ChunkfitError, MemoryError):
            raise
        except Exception as error:  # Each store's client has errors of its own.
            if "InvalidObjectState" in str(error.__cause__):
                raise InputError(
                    "is archived. Restore it in the bucket first.", "missing"
                ) from None
            raise StorageError(f"{self.url}: {_cause(error)}") from None

    def attempt(self, call: Callable[[Any], Any]) -> Any:
        """The result of `call`, or `None` if its key is not there. A missing bucket is an error."""
        with self.reached() as store:
            try:
                return call(store)
            except FileNotFoundError:
                # A key may be allowed its own prefix only, and then the bucket is there.
                with suppress(PermissionError):
                    if self.scheme not in ("memory", ""):
                        store.info(self.key.partition("/")[0])
                return None

    def _file_system(self) -> Any:
        settings = {"config_kwargs": _S3_SETTINGS} if self.scheme == "s3" else {}
        try:
            import fsspec

            # Another writer may change a folder at any time, so no listing is kept.
            store = fsspec.filesystem(self.scheme, use_listings_cache=False, **settings)
        except ImportError as error:
            if self.scheme == "s3":
                raise MissingExtraError.of("s3", "an s3:// location") from error
            raise MissingExtraError(f"{self.scheme}:// needs fsspec's package for it.") from error
        if self.scheme == "s3":
            store.retries = _S3_ATTEMPTS
        return store


class CallersBucket(Bucket):
    """A location in a file system of fsspec's that a caller has set up. Its paths are its URLs."""

    def __init__(self, location: str, file_system: Any) -> None:
        self.scheme = ""
        self.key = self.url = file_system._strip_protocol(location).rstrip("/")
        self._given = file_system

    def url_of(self, key: str) -> str:
        """Return the key itself."""
        return key

    def _file_system(self) -> Any:
        return self._given


def _cause(error: Exception) -> str:
    name = type(error).__name__
    if isinstance(error, FileNotFoundError):
        return "there is no such bucket. Check its name, or create it."
    if isinstance(error, PermissionError):
        return "access was denied. Check the key, and what it may do."
    if "Credential" in name or "Profile" in name:
        return "found no usable credentials. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY."
    if "Connect" in name or "Timeout" in name or "HTTPClient" in name:
        return "the server cannot be reached. Check the network and AWS_ENDPOINT_URL."
    return f"the store refused a request ({name}). Check the URL, and try again."
