"""Inputs and folders of output: on disk, or in a bucket if the location is a URL."""

import re
from collections.abc import Sequence

from ...application.ports import FileReader, FileWriter, Input, Storage
from .batch_roots import CachedBatchRoots
from .bucket import BucketInput, BucketReader, BucketWriter
from .disk_input import DiskInput
from .disk_reader import DiskReader
from .disk_writer import DiskWriter
from .sieve import matcher

URL = re.compile(r"[A-Za-z][\w+.-]+://")


def _input(location: str) -> Input:
    return BucketInput(location) if URL.match(location) else DiskInput(location)


def _reader(location: str) -> FileReader:
    return BucketReader(location) if URL.match(location) else DiskReader(location)


def _writer(location: str, flush: bool, made_from: Sequence[str] = ()) -> FileWriter:
    return BucketWriter(location) if URL.match(location) else DiskWriter(location, flush, made_from)


STORAGE = Storage(_input, _reader, _writer, CachedBatchRoots(), matcher)
