"""Index everyone's passage on one topic by who else has the same, and weigh a match.

Passages that are mostly the same are one *version*. A fingerprint is rare if few versions have it,
however many people do, so that copying a text more often never makes it look common.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from itertools import chain
from typing import NamedTuple

from autograder.similarity.passages import FEWEST, Passage
from autograder.similarity.people import NOBODY, People, everyone_before, only, union

# The share of the longer passage that two of one version have in common.
SAME_VERSION = {"code": 0.6, "prose": 0.4, "comments": 0.6}
PRINTS_PER_WEIGHT = {"code": 10, "prose": 2, "comments": 2}
FEW = 3  # versions, or people for a comment: what more have may be a stock phrase or a pledge
MOST_WITH_ID = 30  # people; an id that more have came from the staff, or is a placeholder
CERTAIN = 40.0  # the weight of an id, which nobody has by chance


class Match(NamedTuple):
    """What two people have in common on one topic."""

    circles: list[People]  # for each way in which they agree, all who agree in that way
    ways: int  # in which they could have agreed
    rare_prints: int
    only_outputs: bool = False

    @property
    def holders(self) -> People:
        return union(self.circles)


class Topic:
    def __init__(self, passages: Mapping[int, Passage], class_size: int) -> None:
        """`passages` are by the number of the person who wrote each."""
        self.passages = passages
        self.kind = next(iter(passages.values())).kind
        # Any short text differs from a long one, but code that was not written says nothing.
        is_code = self.kind == "code"
        self.writers = union(map(only, passages)) if is_code else everyone_before(class_size)
        self.quoters: dict[int, People] = defaultdict(int)  # who shares some runs with a person
        self._counts = Counter(chain.from_iterable(one.prints for one in passages.values()))
        self._versions_with: dict[int, list[int]] = {}  # by fingerprint; a version is its founder
        self._version = {} if self.kind == "id" else self._find_versions()
        self._holders: dict[Hashable, People] = defaultdict(int)
        labels = {person: self._labels(person) for person in passages}
        for person, own in labels.items():
            for label in own:
                self._holders[label] |= only(person)
        self.circles = {who: [self._holders[one] for one in own] for who, own in labels.items()}
        if self.kind == "id":
            most = min(MOST_WITH_ID, max(FEW, class_size // 2))
            for circles in self.circles.values():
                circles[:] = [one for one in circles if one.bit_count() <= most]
        self._loners = union(only(who) for who, own in self.circles.items() if _alone(who, own))

    def _labels(self, person: int) -> list[Hashable]:
        """People with an equal label agree in one way: word for word, renamed, or mostly."""
        passage = self.passages[person]
        if self.kind == "id":
            return list(passage.prints)
        labels: list[Hashable] = [("verbatim", passage.verbatim)] if passage.verbatim else []
        if len(passage.prints) >= FEWEST[self.kind]:
            labels += [passage.prints, ("version", self._version[passage.prints])]
        if passage.outputs:
            labels.append(("outputs", passage.outputs))
        return labels

    def _find_versions(self) -> dict[frozenset[int], int]:
        """Each passage joins the version whose founder it is most like, or founds one."""
        repeated = {one for one, count in self._counts.items() if count > 1}
        versions: dict[frozenset[int], int] = {}
        for person, passage in self.passages.items():
            if passage.prints not in versions:
                shared = passage.prints & repeated
                versions[passage.prints] = founder = self._nearest_founder(person, shared)
                for one in shared if founder == person else ():
                    self._versions_with.setdefault(one, []).append(person)
        return versions

    def _nearest_founder(self, person: int, shared: frozenset[int]) -> int:
        """Also notes those whom this person quotes in part."""
        if len(shared) < FEWEST[self.kind]:
            return person
        known = (self._versions_with.get(one, ()) for one in shared)
        votes = Counter(chain.from_iterable(one for one in known if len(one) <= FEW))
        prints = self.passages[person].prints
        for founder, count in sorted(votes.items(), key=lambda vote: (-vote[1], vote[0]))[:FEW]:
            theirs = self.passages[founder].prints
            if len(prints & theirs) >= SAME_VERSION[self.kind] * max(len(prints), len(theirs)):
                return founder
            if count >= FEWEST[self.kind] and self.kind != "code":
                self.quoters[person] |= only(founder)
                self.quoters[founder] |= only(person)
        return person

    def match(self, person: int, other: int) -> Match | None:
        """Both must have a passage on this topic."""
        own, bit = self.circles[person], only(other)
        circles = [circle for circle in own if circle & bit]
        if self.kind == "id" or (self.kind == "code" and not circles):
            return Match(circles, len(own), 0) if circles else None
        mine, theirs = self.passages[person], self.passages[other]
        rare = self._rare(mine.prints & theirs.prints)
        if len(rare) < FEWEST[self.kind]:
            rare = []
        if not circles and rare:
            founders = {founder for one in rare for founder in self._versions_with.get(one, ())}
            holders = union(self._holders["version", founder] for founder in founders)
            circles = [holders | only(person) | bit]
        same_outputs = bool(mine.outputs) and mine.outputs == theirs.outputs
        only_outputs = same_outputs and len(circles) == 1
        return Match(circles, max(1, len(own)), len(rare), only_outputs) if circles else None

    def _rare(self, prints: frozenset[int]) -> list[int]:
        if self.kind == "comments":
            return [one for one in prints if self._counts[one] <= FEW]
        return [one for one in prints if len(self._versions_with.get(one, ())) <= FEW]

    def weight(self, match: Match, ring: People) -> float:
        """The log of how much likelier the match is for a copy than by chance.

        Chance is judged from the writers outside `ring`, who are not suspected along with the two.
        """
        if self.kind == "id":
            return CERTAIN
        outside = self.writers & ~ring
        others = outside.bit_count()
        odds = sum((others + 1) / ((one & outside).bit_count() + 1) for one in match.circles)
        length = match.rare_prints / PRINTS_PER_WEIGHT[self.kind]
        if self.kind == "code" and length:
            # Where answers often coincide, or the class is too small to tell, length shows little.
            variety = (self._loners & outside).bit_count() / max(1, others)
            length = min(length, 2.5 * math.log(max(1.0, others / 4))) * variety**2
        return math.log(odds / match.ways) + length


def _alone(person: int, circles: list[People]) -> bool:
    return union(circles) & ~only(person) == NOBODY
