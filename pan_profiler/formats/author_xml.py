"""One author's XML file."""

import os
import re
from pathlib import Path

from lxml import etree

from pan_profiler.errors import DataError

LARGEST_FILE = 32 * 2**20
_SAFE = {"resolve_entities": False, "load_dtd": False, "no_network": True}
_CONTROLS = re.compile(
    rb"[\x00-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]"
    rb"|&#(?:0*(?:[0-8]|1[124-9]|2\d|3[01])|x0*(?:[0-8bcefBCEF]|1[0-9a-fA-F]));"
)


def read_documents(path: Path) -> list[str]:
    """The texts of an author file, whatever their depth and inner markup."""
    documents = parse_author(path).iter("{*}document", "{*}conversation")
    return [_nested_text(element) if len(element) else element.text or "" for element in documents]


def parse_author(path: Path) -> etree._Element:
    """The `author` element of a corpus file or a result file."""
    try:
        with open(path, "rb") as file:
            if os.fstat(file.fileno()).st_size > LARGEST_FILE:
                raise DataError(f"{path}: larger than the limit of 32 MB for an author file")
            root = _parse(file.read())
    except OSError as error:
        raise DataError(f"{path}: {error.strerror}") from None
    except etree.XMLSyntaxError as error:
        raise DataError(f"{path}, line {error.lineno}: not well-formed XML: {error.msg}") from None
    declarations = root.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():
        raise DataError(f"{path}: declares XML entities, which are never expanded")
    if etree.QName(root).localname != "author":
        raise DataError(f"{path}: the root element is <{root.tag}>, not <author>")
    return root


def root_attributes(path: str) -> dict[str, str] | None:
    """The root's attributes, from the start of the file alone; None if it is no author's."""
    parser = etree.XMLPullParser(events=("start",), recover=True, **_SAFE)
    try:
        with open(path, "rb", buffering=0) as file:
            for size in (128, 512, 65_536):
                parser.feed(file.read(size))
                for _, root in parser.read_events():
                    return dict(root.attrib) if root.tag.endswith("author") else None
    except (OSError, etree.XMLSyntaxError):
        pass
    try:
        return dict(parse_author(Path(path)).attrib)
    except DataError:
        return None


def _parse(content: bytes) -> etree._Element:
    parser = etree.XMLParser(remove_comments=True, remove_pis=True, **_SAFE)
    try:
        return etree.fromstring(content, parser)
    except etree.XMLSyntaxError:
        if b"\0" in content[:4]:  # UTF-16 or 32, where such bytes are parts of characters.
            raise
        # XML forbids control characters, yet real corpora have them.
        return etree.fromstring(_CONTROLS.sub(b" ", content).lstrip(), parser)


def _nested_text(element: etree._Element) -> str:
    if next(element.iterdescendants("{*}document", "{*}conversation"), None) is not None:
        return ""  # A wrapper: its documents are read in their turn.
    return " ".join(filter(None, (str(part).strip() for part in element.itertext())))
