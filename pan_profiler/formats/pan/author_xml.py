"""One author's XML file."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from lxml import etree

from pan_profiler.core.errors import DataError

LARGEST_FILE = 32 * 2**20
_PARSER = etree.XMLParser(
    resolve_entities=False,
    load_dtd=False,
    no_network=True,
    remove_comments=True,
    remove_pis=True,
    huge_tree=True,  # One text may fill the file. The file's own limit bounds the work.
)
_ENTITIES = "declares XML entities, which are never expanded"
_OPENING = re.compile(rb".*?<author\b[^>]*>", re.DOTALL)
_CONTROLS = re.compile(
    rb"[\x00-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]"
    rb"|&#(?:0*(?:[0-8]|1[124-9]|2\d|3[01])|x0*(?:[0-8bcefBCEF]|1[0-9a-fA-F]));"
)


def read_documents(path: Path | str) -> list[str]:
    """The texts of an author file, whatever their depth and inner markup."""
    documents = parse_author(path).iter("{*}document", "{*}conversation")
    return [_nested_text(element) if len(element) else element.text or "" for element in documents]


def parse_author(path: Path | str) -> etree._Element:
    """The `author` element of a corpus file or a result file."""
    try:
        with open(path, "rb", buffering=0) as file:
            if os.fstat(file.fileno()).st_size > LARGEST_FILE:
                raise DataError(
                    f"{path}: larger than the limit of 32 MB for an author file; "
                    "keep fewer of its texts, or put them in a table"
                )
            root = _parse(file.read())
    except OSError as error:
        raise DataError(f"{path}: {error.strerror}") from None
    except etree.XMLSyntaxError as error:
        raise DataError(f"{path}, line {error.lineno}: {_cause(error)}") from None
    declarations = root.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():
        raise DataError(f"{path}: {_ENTITIES}")
    if root.tag.rpartition("}")[2] != "author":
        raise DataError(f"{path}: the root element is <{root.tag}>, not <author>")
    return root


def root_attributes(path: str) -> Mapping[str, str] | None:
    """The root's attributes, from the start of the file if it can be; None if it is no author's."""
    with suppress(OSError, etree.XMLSyntaxError), open(path, "rb", buffering=0) as file:
        if opening := _OPENING.match(file.read(1024)):
            return _attributes(opening[0])
    try:
        return dict(parse_author(path).attrib)
    except DataError:
        return None


@lru_cache(maxsize=64)  # Most of a corpus's files open alike.
def _attributes(opening: bytes) -> Mapping[str, str]:
    return dict(_parse(opening + b"</author>").attrib)


def _parse(content: bytes) -> etree._Element:
    try:
        return etree.fromstring(content, _PARSER)
    except etree.XMLSyntaxError:
        if b"\0" in content[:4]:  # UTF-16 or 32, where such bytes are parts of characters.
            raise
        # XML forbids control characters, yet real corpora have them.
        return etree.fromstring(_CONTROLS.sub(b" ", content).lstrip(), _PARSER)


def _cause(error: etree.XMLSyntaxError) -> str:
    """libxml2's words for its limits advise options that a user cannot set."""
    if error.msg.startswith("Excessive depth"):
        return "its elements are nested past the limit of 2,048 levels; put markup in CDATA"
    if "entity amplification" in error.msg:
        return _ENTITIES
    return f"not well-formed XML: {error.msg}"


def _nested_text(element: etree._Element) -> str:
    if next(element.iterdescendants("{*}document", "{*}conversation"), None) is not None:
        return ""  # A wrapper: its documents are read in their turn.
    return " ".join(filter(None, (str(part).strip() for part in element.itertext())))
