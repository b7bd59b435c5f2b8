"""The one place where adapters meet use cases, for the command and the library alike."""

from dependency_injector import containers, providers

from ..application.use_cases.catalogue import Catalogue
from ..application.use_cases.chunking import Chunking
from ..application.use_cases.verifying import Verifying
from ..infrastructure.readers.formats import FORMATS
from ..infrastructure.readers.reader import read_source
from ..infrastructure.storage.folder_reader import FolderReader
from ..infrastructure.storage.folder_writer import FolderWriter
from ..infrastructure.tokenizers.registry import NAMES, TokenizerRegistry


class Container(containers.DeclarativeContainer):
    """chunkfit's parts."""

    tokenizers = providers.ThreadSafeSingleton(TokenizerRegistry)
    reader = providers.Object(read_source)
    files = providers.Factory(FolderReader)
    writer = providers.Factory(FolderWriter)

    catalogue = providers.Object(Catalogue(FORMATS, NAMES))
    chunking = providers.Factory(Chunking, tokenizers, reader, files, writer)
    verifying = providers.Factory(Verifying, tokenizers, reader, files)


container = Container()
