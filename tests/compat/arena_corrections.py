"""The kinds of run in an arena that a release got wrong.

Two runs are compared in order of time, event by event and row by row. They may differ by rounding
up to the instant at which they part, and a kind must account for that instant. So no kind excuses a
row that comes before its fault, or a number there that the release printed exactly.
"""

import json
import math
import re
from fractions import Fraction
from itertools import combinations, zip_longest

from corrections import HAIR, NUMBER, Change, correction
from exact import Vec
from scenes import vector

STATE = ("t", "x", "y", "vx", "vy")
MEASURES = (*STATE, "speed", "energy", "heading")
# The widest first gap: twice the stated bound of an event, or 1.1.0's radius in a glancing hit.
ROUNDING = {"1.0.0": 2e-12, "1.1.0": 2e-11}
# A rounded number is this short by a chance in a million. 1.1.0 snapped to decimals of 9 digits.
EXACT_DIGITS = {"1.0.0": 10, "1.1.0": 7}
AMPLIFICATION = 1000  # the most by which one bounce may widen a gap
LOST = 1e-10  # a gap that has grown to this is chaos, and the rest of the run is not compared
EXACT_BOUNCES = 10000  # after which 1.1.0 rounded every run


def gap(old, new):
    return max(abs(old[name] - new[name]) / (1 + abs(old[name])) for name in STATE)


def position(row):
    return Vec(row["x"], row["y"])


def velocity(row):
    return Vec(row["vx"], row["vy"])


def bounds_hold(outer, inner):
    """Whether the bounding box of some points holds the others."""
    spans = [(min(own), max(own)) for own in zip(*outer)]
    return all(low <= x <= high for point in inner for x, (low, high) in zip(point, spans))


class RunChange(Change):
    """A run whose outcomes differ. `old` and `new` are its first events, and `rows` pairs the rows
    that the case asks for."""

    def __init__(self, release, case, outcomes, events, rows, complaint):
        super().__init__(case, outcomes, *events)
        self.release, self.complaint = release, complaint
        self.rows = list(zip_longest(*(map(json.loads, each.stdout.splitlines()) for each in rows)))
        self.gravity = vector(case.value("--gravity", "0,0"))
        self.is_point = self.scene.radius == 0
        self.rounding = 0  # the widest gap before the runs part
        self.before = dict(zip(STATE, map(float, (0, *self.scene.p, *self.scene.v))))
        self.parting = self.find_parting()

    def find_parting(self):
        """The release's and the current event or row that first differ by more than rounding. An
        event that comes later than its counterpart is None. `before` becomes the event before."""

        def time(pair):
            return min(each["t"] for each in pair if each)

        end = max(map(time, self.rows), default=math.inf) * (1 + HAIR)
        events = [(pair, False) for pair in zip_longest(self.old, self.new) if time(pair) <= end]
        rows = [(pair, True) for pair in self.rows]
        for (old, new), is_row in sorted(events + rows, key=lambda each: time(each[0])):
            if not (old and new and self.differ_by_rounding(old, new, is_row)):
                first = time((old, new)) * (1 + HAIR) + HAIR
                return tuple(each if each and each["t"] <= first else None for each in (old, new))
            self.rounding = max(self.rounding, gap(old, new))
            if self.rounding > LOST:
                break
            if not is_row:
                self.before = old
        return None

    def differ_by_rounding(self, old, new, is_row):
        if any(old[name] != new[name] for name in old if name not in MEASURES):
            return False
        if is_row and self.loses_exact_number(old, new):
            return False
        return gap(old, new) <= max(ROUNDING[self.release], AMPLIFICATION * self.rounding)

    def loses_exact_number(self, old, new):
        digits = EXACT_DIGITS[self.release]
        return any(new[name] != old[name] == float(f"{old[name]:.{digits}g}") for name in STATE)

    def is_only_rounded(self):
        """Whether the runs never part, and what is printed differs only as their rows do."""
        # The working shows rounding that the rows hide, by snapping to decimals.
        is_hidden = self.case.has("--explain") and any(self.gravity)
        if self.parting or not (self.rounding > 0 or self.old != self.new or is_hidden):
            return False
        if self.rounding > LOST:
            return True

        def form(outcome):
            """Rounding moves the samples of a picture, and the marks of a rounded number."""
            if self.case.has("--svg") or self.case.has("--plot"):
                return outcome.status, outcome.stdout.count("\n")
            text = NUMBER.sub("", outcome.stdout)
            if self.case.has("--explain"):  # whose lines are also broken to fit
                return outcome.status, re.findall("[a-z]+", text)
            return outcome.status, text

        old, new = map(form, self.outcomes)
        return old == new

    def parts_as_small_ball(self):
        """Whether the runs part where 1.1.0 had rounded a point's, and so given it a radius."""
        is_long = any(self.before[name] != float(f"{self.before[name]:.13g}") for name in ("vx", "vy"))
        is_on_arc = any(each < HAIR for each in self.distances_to_arcs(position(self.before)))
        is_rounded = any(self.gravity) or self.rounding > 0 or is_long or is_on_arc
        return self.is_point and self.parting and is_rounded

    def events_at_parting(self):
        return [event for event in self.parting or () if event]

    def is_at_vertex(self, p):
        """Or where edges cross."""
        on_edges = sum(distance < HAIR for distance in self.distances(p))
        return on_edges > 1 or any((vertex - p).length() < HAIR for vertex in self.vertices())

    def vertices(self):
        ends = [end for arc in self.scene.arcs for end in arc.ends]
        return ends + [vertex for part in self.scene.parts for vertex in part.points]

    def distances(self, p):
        """To each edge, or to the circle of an arc."""
        return super().distances(p) + self.distances_to_arcs(p)

    def distances_to_arcs(self, p):
        return [abs((p - arc.centre).length() - arc.radius) for arc in self.scene.arcs]

    def grazes(self):
        """Whether the flight that ends as the runs part passes through a vertex, or touches an edge
        without crossing it."""
        p, v, g = position(self.before), velocity(self.before), self.gravity
        duration = min(event["t"] for event in self.events_at_parting()) - self.before["t"]

        def times_across(direction):
            """At which the flight has no motion in this direction."""
            return [-v.dot(direction) / g.dot(direction)] if g.dot(direction) else []

        def times_abreast(point):
            """At which it may pass through the point, for gravity keeps the speed across itself."""
            across = g.left() if g.cross(v) else v
            if g.cross(v) or not any(g):
                return [(point - p).dot(across) / v.dot(across)] if any(v) else []
            square = v.dot(g) ** 2 + 2 * g.dot(g) * g.dot(point - p)
            return [(way * Fraction(math.sqrt(abs(square))) - v.dot(g)) / g.dot(g) for way in (1, -1)]

        def flight(times):
            inside = (t for t in times if HAIR < t < duration + 1e-6)
            return [p + v * t + g * (t * t / 2) for t in inside]

        edges = [edge for part in self.scene.parts for edge in part.edges()]
        apexes = [t for a, b in edges for t in times_across((b - a).left())]
        if any(min(self.distances(point)) < HAIR for point in flight(apexes)):
            return True
        rims = [
            arc.centre + way.unit() * (arc.radius * side)
            for arc in self.scene.arcs
            for way in (Vec(1, 0), Vec(0, 1), v.left())
            for side in (1, -1)
            if any(way)
        ]
        return any(
            (point - vertex).length() < HAIR
            for vertex in self.vertices() + rims
            for point in flight(times_abreast(vertex))
        )


def arena_correction(release):
    """For the runs of this release only, since 1.1.0 had faults that 1.0.0 had not. No kind
    excuses a run that is refused now."""

    def register(kind):
        def applies(change):
            is_run = isinstance(change, RunChange) and change.release == release
            return is_run and change.outcomes[1].status == 0 and kind(change)

        applies.__name__, applies.__doc__ = kind.__name__, kind.__doc__
        correction(release)(applies)
        return kind

    return register


@arena_correction("1.0.0")
def rounded_run(change):
    """Once an arena's run is rounded, it keeps its stated bounds and not its last digits."""
    is_exact = change.is_point and change.old == change.new  # only a radius brings in a root
    return not is_exact and change.old[:1] == change.new[:1] and change.is_only_rounded()


@arena_correction("1.0.0")
def bounce_at_a_row(change):
    """A rounded run could put a bounce just after a row that has the same time."""
    old, _ = change.parting or (None, None)
    is_row = old and old not in change.old
    return is_row and change.rounding > 0 and any(event["t"] == old["t"] for event in change.old)


@arena_correction("1.0.0")
def point_at_a_vertex(change):
    """In an arena, a ball of radius 0 went straight back from a corner, and through free ends and
    lone points."""
    events = change.events_at_parting()
    return change.is_point and any(change.is_at_vertex(position(event)) for event in events)


@arena_correction("1.0.0")
def shut_in_a_tile(change):
    """A ball of radius 0 that started on a tile's outline was shut inside the tile."""
    return change.parting and change.before["t"] == 0 and change.starts_on_a_tile()


@arena_correction("1.0.0")
def jam_in_an_arena(change):
    """A jammed ball stopped dead where it should slide on, or bounced for ever where it gets out."""
    old, _ = change.parting or (None, None)
    if not old:
        return "wedged" in change.complaint
    contacts = sum(each < change.scene.radius + HAIR for each in change.distances(position(old)))
    is_stopped = any(each["hit"] == "rest" and each["t"] < old["t"] + HAIR for each in change.old)
    return contacts > 1 and is_stopped


@arena_correction("1.1.0")
def radius_of_a_point(change):
    """In a rounded run a point had a radius of 1.4e-14 of the scene, which biased its last digits."""
    return change.is_point and change.is_only_rounded()


@arena_correction("1.1.0")
def first_bounce_in_doubles(change):
    """The first bounce of a flight under gravity had errors in its last digits."""
    if not (any(change.gravity) and change.new and change.is_only_rounded()):
        return False
    pairs = [*zip(change.old, change.new), *change.rows]
    return all(new["t"] == change.new[0]["t"] for old, new in pairs if old != new)


@arena_correction("1.1.0")
def long_exact_run(change):
    """After 10,000 bounces an exact run was rounded, and drifted by up to 1e-12 with each."""
    if not change.rows or change.old != change.new or any(change.gravity):
        return False

    def has_drifted(old, new):
        if not (old and new) or (old["bounces"] or 0) <= EXACT_BOUNCES:
            return False
        return not change.loses_exact_number(old, new) and gap(old, new) < old["bounces"] * 1e-12

    differing = [(old, new) for old, new in change.rows if old != new]
    return bool(differing) and all(has_drifted(*pair) for pair in differing)


@arena_correction("1.1.0")
def deflected_by_a_graze(change):
    """A point's tiny radius turned it at a vertex, an edge or a circle that it only grazed."""
    return change.parts_as_small_ball() and change.grazes()


@arena_correction("1.1.0")
def small_ball_at_a_vertex(change):
    """In a rounded run a point met a vertex as a small ball does, and not as it does in a sweep."""
    old, _ = change.parting or (None, None)
    if not (change.parts_as_small_ball() and old):
        return False
    return old["hit"] != "stop" and change.is_at_vertex(position(old))


@arena_correction("1.0.0")
@arena_correction("1.1.0")
def start_in_crossing_parts(change):
    """For a point that started on a closed part, another that only crosses that one counted as
    enclosing it, so the point was put on the wrong side."""
    scene = change.scene
    if not (change.is_point and change.parting) or change.before["t"] > 0:
        return False
    rings = [part.points for part in scene.parts if part.points[0] in part.points[3:]]
    discs = [[arc.centre + Vec(way, way) * arc.radius for way in (1, -1)] for arc in scene.arcs]
    around = [outline for outline in rings + discs if bounds_hold(outline, [scene.p])]
    cross = any(not (bounds_hold(a, b) or bounds_hold(b, a)) for a, b in combinations(around, 2))
    cross |= any(
        abs(a.radius - b.radius) < (a.centre - b.centre).length() < a.radius + b.radius
        for a, b in combinations(scene.arcs, 2)
    )
    return cross and min(change.distances(scene.p)) < HAIR


@arena_correction("1.1.0")
def jam_with_friction(change):
    """At E = 1 a jam was an error, though friction ends it."""
    old, _ = change.parting or (None, None)
    return "wedged" in change.complaint and change.case.has("--friction") and not old
