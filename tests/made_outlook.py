"""Outlook messages, which no library of ours can write. The format is a small file system (MS-CFB)."""

from struct import pack

_END, _NONE, _SECTOR, _SMALL_SECTOR = 0xFFFFFFFE, 0xFFFFFFFF, 512, 64
_PROPERTIES = "__properties_version1.0"


def outlook_message(properties, *attachments, recipients=()):
    """Each argument maps the numbers of properties to their values. Each value has under 4,096 bytes."""
    root = _streams(properties, pack("<8x4I8x", 0, len(attachments), 0, len(attachments)))
    folders = {
        f"__attach_version1.0_#{at:08X}": _streams(one, bytes(8)) for at, one in enumerate(attachments)
    }
    folders |= {f"__recip_version1.0_#{at:08X}": _streams(one, bytes(8)) for at, one in enumerate(recipients)}
    return _compound_file(root | folders)


def _streams(properties, table):
    streams = {}
    for number, value in properties.items():
        kind = {str: 0x1F, bytes: 0x102, int: 3}[type(value)]
        if kind != 3:
            data = value.encode("utf-16-le") if kind == 0x1F else value
            streams[f"__substg1.0_{number:04X}{kind:04X}"], value = data, len(data)
        table += pack("<2H3I", kind, number, 6, value, 0)
    return streams | {_PROPERTIES: table}


def _compound_file(tree):
    entries, small, small_links, links, sectors = [], bytearray(), [], [], bytearray()

    def store(data, size, into, chain):
        first, count = len(chain), -(-len(data) // size)
        into += data.ljust(count * size, b"\xff")
        chain += [*range(first + 1, first + count), _END][:count]
        return first if count else _END

    def add(name, content, sibling):
        entries.append(entry := [name, 1, sibling, _NONE, 0, 0])
        number = len(entries) - 1
        if isinstance(content, dict):
            for inner in content.items():
                entry[3] = add(*inner, entry[3])
        else:
            entry[1], entry[4:] = 2, (store(content, _SMALL_SECTOR, small, small_links), len(content))
        return number

    add("Root Entry", tree, _NONE)
    entries[0][1], entries[0][4:] = 5, (store(bytes(small), _SECTOR, sectors, links), len(small))
    listing = b"".join(
        pack("<64sH2B3I36x2I4x", name.encode("utf-16-le"), 2 * len(name) + 2, kind, 1, _NONE, *rest)
        for name, kind, *rest in entries
    )
    listing_at = store(listing + bytes(-len(listing) % _SECTOR), _SECTOR, sectors, links)
    small_at = store(pack(f"<{len(small_links)}I", *small_links), _SECTOR, sectors, links)
    places = (0, 1, listing_at, 0, 4096, small_at, len(links) - small_at, _END, 0, len(links))
    header = pack("<8s16x5H6x10I", bytes.fromhex("d0cf11e0a1b11ae1"), 62, 3, 0xFFFE, 9, 6, *places)
    table = pack(f"<{len(links) + 1}I", *links, 0xFFFFFFFD)
    return header.ljust(_SECTOR, b"\xff") + sectors + table.ljust(_SECTOR, b"\xff")
