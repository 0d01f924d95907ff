from albert_server.huge_pages import heap_pages

MIB = 1024 * 1024


def mapping(start_mib, end_mib, resident_mib, rest="00:00 0 "):
    size, resident = (end_mib - start_mib) * 1024, resident_mib * 1024
    return (
        f"{start_mib * MIB:x}-{end_mib * MIB:x} rw-p 00000000 {rest}\nSize: {size} kB\nRss: {resident} kB\nPss: 0 kB\n"
    )


def test_only_whole_pages_of_well_used_plain_memory_are_asked_for():
    objects, heap = mapping(1, 7, 6), mapping(10, 12, 2, "00:00 0      [heap]")
    stack, file = mapping(20, 28, 1), mapping(30, 38, 8, "fe:00 1234   /data/king-albert.db")
    assert list(heap_pages(objects + stack + file + heap)) == [2 * MIB, 4 * MIB, 10 * MIB]
