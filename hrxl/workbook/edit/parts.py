"""The zip inside an .xlsx: parts, their content types, and the relationships between them."""

import io
import posixpath
import re
import shutil
import zipfile
from typing import Any, NamedTuple, TypeAlias
from urllib.parse import quote

from lxml import etree

from hrxl.files.archive import damage_refused, open_zip, relationships_part, target_part

Element: TypeAlias = Any  # lxml ships no type hints

MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
RELATIONSHIP = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
SPREADSHEET_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml."

_LINKS = "http://schemas.openxmlformats.org/package/2006/relationships"
_TYPES = "{http://schemas.openxmlformats.org/package/2006/content-types}"
_TYPES_PART = "[Content_Types].xml"
_LINKS_WITH_ID = etree.XPath("*[@Id=$id]")
_DECLARATION = b'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\r\n'


class Relationship(NamedTuple):
    id: str
    type: str
    target: str  # a part's name, or an address if external
    external: bool = False


def parse(xml: bytes) -> Element:
    """Parses with lxml, which keeps unused namespace prefixes: Excel rejects a part that lost one."""
    return etree.fromstring(xml, etree.XMLParser(resolve_entities=False, no_network=True, huge_tree=True))


def serialise(root: Element) -> bytes:
    return _DECLARATION + bytes(etree.tostring(root, encoding="UTF-8", xml_declaration=False))


def ordered_child(parent: Element, name: str, order: list[str]) -> Element:
    """The child of that name, made if need be at its place in the schema's order, on which Excel insists."""
    child = parent.find(MAIN + name)
    if child is None:
        later = order[order.index(name) + 1 :]
        child = parent.makeelement(MAIN + name)
        following = (each for each in parent.iterchildren("*") if etree.QName(each).localname in later)
        if (successor := next(following, None)) is None:
            parent.append(child)
        else:
            successor.addprevious(child)
    return child


class ZipParts:
    """The parts of a zip, to read and edit. One that nobody changes is written back byte for byte."""

    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        with damage_refused(name):
            self._zip = open_zip(data, name)
        self._originals = [entry for entry in self._zip.namelist() if not entry.endswith("/")]
        self._names = {entry.lower(): entry for entry in self._originals}  # part names ignore case
        self._written: dict[str, bytes] = {}
        self._trees: dict[str, tuple[Element, bytes]] = {}  # each with its XML before any edit

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._names

    def part_names(self) -> list[str]:
        return list(self._names.values())

    def read(self, name: str) -> bytes:
        name = self._names[name.lower()]
        if (edited := self._edited(name)) is not None:
            return edited
        with damage_refused(self.name), self._zip.open(name) as stream:
            return stream.read(self._zip.getinfo(name).file_size + 1)

    def write(self, name: str, data: bytes, content_type: str | None = None) -> None:
        name = self._names.setdefault(name.lower(), name)
        self._forget(name)
        self._written[name] = data
        if content_type:
            self.set_content_type(name, content_type)

    def xml(self, name: str) -> Element:
        """A part's root element, to edit in place."""
        with damage_refused(self.name):
            name = self._names[name.lower()]
            if name not in self._trees:
                root = parse(self.read(name))
                self._trees[name] = root, serialise(root)
        return self._trees[name][0]

    def unused_name(self, like: str) -> str:
        """`like` if it is free, else the same name with the first free number."""
        stem, suffix = posixpath.splitext(like)
        number = 0
        while like in self:
            number += 1
            like = f"{re.sub(r'[0-9]+$', '', stem)}{number}{suffix}"
        return like

    def remove(self, name: str) -> None:
        """Removes a part, the relationships to it, and the parts that only it used."""
        if name not in self:
            return
        used = [link.target for link in self.relationships(name) if not link.external]
        self._drop(name)
        self._drop(relationships_part(name))
        still_used = set()
        for source in ["", *self.part_names()]:
            for link in self.relationships(source):
                if link.target.lower() == name.lower():
                    links = self.xml(relationships_part(source))
                    links.remove(next(each for each in links if each.get("Id") == link.id))
                still_used.add(link.target)
        for part in used:
            if part not in still_used:
                self.remove(part)

    def content_type(self, name: str) -> str | None:
        if (override := self._override(name)) is not None:
            return str(override.get("ContentType"))
        for default in self.xml(_TYPES_PART).iter(_TYPES + "Default"):
            if name.lower().endswith("." + default.get("Extension").lower()):
                return str(default.get("ContentType"))
        return None

    def set_content_type(self, name: str, content_type: str) -> None:
        if self.content_type(name) != content_type:
            if (override := self._override(name)) is None:
                override = etree.SubElement(self.xml(_TYPES_PART), _TYPES + "Override", PartName=f"/{name}")
            override.set("ContentType", content_type)

    def relationships(self, source: str, type_ending: str = "") -> list[Relationship]:
        """The relationships of a part, or of the whole package if `source` is empty."""
        if relationships_part(source) not in self:
            return []
        links = self.xml(relationships_part(source)).iterchildren("*")
        return [self._link(source, each) for each in links if each.get("Type", "").endswith(type_ending)]

    def target(self, source: str, id: str) -> str:
        """The part that one of the relationships of `source` points to."""
        links = self.xml(relationships_part(source))
        return self._link(source, _LINKS_WITH_ID(links, id=id)[0]).target

    def _link(self, source: str, link: Element) -> Relationship:
        external, target = link.get("TargetMode") == "External", link.get("Target", "")
        if not external:
            target = target_part(source, target)
            target = self._names.get(target.lower()) or self._names.get(quote(target).lower(), target)
        return Relationship(link.get("Id"), link.get("Type", ""), target, external)

    def related(self, source: str, type_ending: str) -> list[str]:
        """The parts that `source` points to with relationships of one type, such as "/table"."""
        links = self.relationships(source, type_ending)
        return [link.target for link in links if link.target in self]

    def relate(self, source: str, type: str, target: str) -> str:
        """The id of this relationship, which is added if it is not there."""
        links = self.relationships(source)
        for link in links:
            if (link.type, link.target) == (type, target):
                return link.id
        taken = {link.id for link in links}
        free = next(f"rId{n}" for n in range(1, len(taken) + 2) if f"rId{n}" not in taken)
        self.add_relationship(source, Relationship(free, type, target))
        return free

    def add_relationship(self, source: str, link: Relationship) -> None:
        part = relationships_part(source)
        if part not in self:
            self.write(part, _DECLARATION + f'<Relationships xmlns="{_LINKS}"/>'.encode())
        added = etree.SubElement(self.xml(part), f"{{{_LINKS}}}Relationship", Id=link.id, Type=link.type)
        if link.external:
            added.attrib.update({"Target": link.target, "TargetMode": "External"})
        else:
            added.set("Target", posixpath.relpath(f"/{link.target}", "/" + posixpath.dirname(source)))

    @property
    def changed(self) -> bool:
        """Whether any part differs from the file that was opened."""
        if set(self.part_names()) != set(self._originals):
            return True
        edits = ((name, self._edited(name)) for name in self._originals)
        return any(data is not None and data != self._zip.read(name) for name, data in edits)

    def to_bytes(self, compressed: bool = True) -> bytes:
        """The zip. The same parts always give the same bytes."""
        output = io.BytesIO()
        with damage_refused(self.name), zipfile.ZipFile(output, "w") as archive:
            for name in sorted(self.part_names(), key=lambda n: (n != _TYPES_PART, n != "_rels/.rels", n)):
                entry = zipfile.ZipInfo(name)  # dated 1980
                entry.compress_type = zipfile.ZIP_DEFLATED if compressed else zipfile.ZIP_STORED
                entry.create_system = 0
                edited = self._edited(name)
                source = self._zip.open(name) if edited is None else io.BytesIO(edited)
                with source, archive.open(entry, "w") as sink:
                    shutil.copyfileobj(source, sink)
        return output.getvalue()

    def _edited(self, name: str) -> bytes | None:
        """A part's bytes, if it was written or its tree has changed."""
        if name in self._trees:
            root, before = self._trees[name]
            if (now := serialise(root)) != before:
                return now
        return self._written.get(name)

    def _forget(self, name: str) -> None:
        self._trees.pop(name, None)
        self._written.pop(name, None)

    def _drop(self, name: str) -> None:
        self._forget(self._names.pop(name.lower(), name))
        if (override := self._override(name)) is not None:
            override.getparent().remove(override)

    def _override(self, name: str) -> Element | None:
        overrides = self.xml(_TYPES_PART).iter(_TYPES + "Override")
        return next((each for each in overrides if each.get("PartName").lower() == f"/{name.lower()}"), None)
