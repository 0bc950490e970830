"""Sets of people, each held as the bits of an integer.

A large class needs millions of intersections and counts, which take Python's sets too long.
"""

from collections.abc import Iterable, Iterator

People = int
NOBODY: People = 0


def only(person: int) -> People:
    return 1 << person


def everyone_before(person: int) -> People:
    return only(person) - 1


def union(sets: Iterable[People]) -> People:
    everyone = NOBODY
    for people in sets:
        everyone |= people
    return everyone


def first(people: People) -> int:
    return (people & -people).bit_length() - 1


def members(people: People) -> Iterator[int]:
    while people:
        yield (person := first(people))
        people ^= only(person)


def in_nearly_all(sets: list[People], misses: int) -> People:
    """Those who are missing from at most `misses` of the sets."""
    within = [union(sets)] * (misses + 1)  # by the number of misses so far
    for people in sets:
        for allowed in range(misses, 0, -1):
            within[allowed] = within[allowed] & people | within[allowed - 1]
        within[0] &= people
    return within[misses]
