"""Gather linked people into groups, and find those who have the staff's own answers."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations

from autograder.similarity.links import Comparison, Link, bar_for
from autograder.similarity.passages import BESIDE_THE_ANSWERS, FEWEST, Passage, Topics
from autograder.similarity.people import People, everyone_before, members, only, union
from autograder.similarity.topic import Match

SOLUTION = "(solution)"
QUOTED = 20  # fingerprints of a model answer: no one writes that many by chance
MOST_PAIRED = 100  # in a larger group, only the pairs that hold it together are listed


@dataclass(frozen=True, slots=True)
class Pair:
    student: str
    other: str
    evidence: list[str]  # each reads on from "They share", and the weightiest is first


@dataclass(frozen=True, slots=True)
class SharedTopic:
    name: str
    passages: dict[str, Passage]  # by member, for those who share it
    others: int  # people outside the group who have it too
    out_of: int  # people outside the group


@dataclass(frozen=True, slots=True)
class Group:
    members: list[str]
    pairs: list[Pair]
    topics: list[SharedTopic]


@dataclass(frozen=True, slots=True)
class SimilarWork:
    groups: list[Group]  # the strongest first
    widely_quoted: list[str]  # the questions whose model answer most of the class quotes


def find_similar(
    students: Mapping[str, Topics], earlier: Mapping[str, Topics], solution: Topics
) -> SimilarWork:
    """Earlier terms' people are listed only beside one of `students`."""
    search = _Search({**students, **earlier, SOLUTION: solution}, len(students))
    linked = [*search.rings(), *filter(None, [search.links_to_solution()])]
    linked.sort(key=search.strength, reverse=True)
    return SimilarWork([search.group(links) for links in linked], search.widely_quoted)


def _people_in(links: list[Link]) -> People:
    return union(only(link.person) | only(link.other) for link in links)


class _Search:
    def __init__(self, works: Mapping[str, Topics], size: int) -> None:
        """The first `size` of `works` are this class's, and the last is the solution."""
        self.names, self.size, self.solution = list(works), size, len(works) - 1
        self.comparison = Comparison(list(works.values()))
        self.widely_quoted: list[str] = []
        self._group = {person: only(person) for person in range(self.solution)}

    def rings(self) -> Iterator[list[Link]]:
        """The links of each group."""
        this_class, everyone = everyone_before(self.size), everyone_before(self.solution)
        found = list(self._join(this_class, everyone, self.comparison.is_beyond_chance))
        # To join a known group is a smaller claim than to form one, as fewer pairs could do it.
        grouped = _people_in(found)
        if groups := len({self._group[link.person] for link in found}):
            needed = bar_for(groups * self.size)
            found += self._join(this_class & ~grouped, grouped, lambda link: link.weight >= needed)
        by_group: dict[People, list[Link]] = {}
        for link in found:
            by_group.setdefault(self._group[link.person], []).append(link)
        for people, links in by_group.items():
            yield self._all_pairs(people, links)

    def _join(
        self, seekers: People, among: People, counts: Callable[[Link], bool]
    ) -> Iterator[Link]:
        """Merge each seeker's group with others, for as long as they have a match outside it."""
        for person in members(seekers):
            while link := self._link_of(person, among & ~self._group[person], counts):
                joined = self._group[person] | self._group[link.other]
                self._group.update(dict.fromkeys(members(joined), joined))
                yield link

    def _link_of(self, person: int, among: People, counts: Callable[[Link], bool]) -> Link | None:
        others = sorted(self.comparison.candidates(person, among))
        links = (self.comparison.link(person, other) for other in others)
        return next(filter(counts, links), None)

    def _all_pairs(self, people: People, links: list[Link]) -> list[Link]:
        """A group has far fewer pairs than the class, so a lower bar serves within it."""
        pairs = {frozenset([link.person, link.other]): link for link in links}
        for two in combinations(members(people), 2) if people.bit_count() <= MOST_PAIRED else ():
            if two[0] < self.size and frozenset(two) not in pairs:
                link = self.comparison.link(*two)
                if link.weight >= self.comparison.needed / 2:
                    pairs[frozenset(two)] = link
        return list(pairs.values())

    def links_to_solution(self) -> list[Link]:
        quoters = {name: self._quoters(name) for name in self.comparison.works[self.solution]}
        links = []
        for person in range(self.size):
            link = self.comparison.link(person, self.solution)
            quotes = {
                name: Match([people | only(self.solution)], 1, QUOTED)
                for name, people in quoters.items()
                if people & only(person)
            }
            if quotes or link.weight >= self.comparison.needed:
                weight = max(link.weight, self.comparison.needed * len(quotes))
                links.append(Link(person, self.solution, weight, link.shared | quotes))
        return links

    def _quoters(self, name: str) -> People:
        """Those who quote a model answer. What most of the class has was given out, it seems."""
        passages = self.comparison.topics[name].passages
        quoted = {who: one.quoted for who, one in passages.items() if who < self.size}
        # Of a short model answer, nearly all must be quoted.
        enough = min(QUOTED, max(FEWEST["prose"], 0.8 * len(passages[self.solution].quoted)))
        counts = Counter(one for prints in quoted.values() for one in prints)
        given_out = {one for one, count in counts.items() if count > max(3, self.size / 2)}
        if len(given_out) >= enough:
            self.widely_quoted.append(name)
        return union(only(who) for who, own in quoted.items() if len(own - given_out) >= enough)

    def strength(self, links: list[Link]) -> tuple[bool, float]:
        """Comments alone, such as an honour pledge, never rank above shared answers."""
        kinds = {self.comparison.topics[name].kind for link in links for name in link.shared}
        return not kinds <= {"comments"}, round(sum(link.weight for link in links), 6)

    def group(self, links: list[Link]) -> Group:
        links = sorted(links, key=lambda link: (-round(link.weight, 6), link.person, link.other))
        people = _people_in(links)
        names = dict.fromkeys(name for link in links for name in link.shared)
        return Group(
            members=[self.names[person] for person in members(people)],
            pairs=[self._pair(link) for link in links],
            topics=[self._shared_topic(name, links, people) for name in names],
        )

    def _pair(self, link: Link) -> Pair:
        student, other = sorted([link.person, link.other])
        evidence = [self._describe(name, match) for name, match in link.shared.items()]
        return Pair(self.names[student], self.names[other], evidence)

    def _describe(self, name: str, match: Match) -> str:
        if name in BESIDE_THE_ANSWERS:
            return name
        if match.only_outputs:
            return f"the same unusual wrong results in {name}"
        return f"{'code' if self.comparison.topics[name].kind == 'code' else 'wording'} in {name}"

    def _shared_topic(self, name: str, links: list[Link], people: People) -> SharedTopic:
        topic, sharing = self.comparison.topics[name], [one for one in links if name in one.shared]
        sharers = _people_in(sharing)
        holders = union(link.shared[name].holders for link in sharing)
        outside = everyone_before(self.solution) & ~people
        return SharedTopic(
            name=name,
            passages={self.names[person]: topic.passages[person] for person in members(sharers)},
            others=(holders & outside).bit_count(),
            out_of=outside.bit_count(),
        )
