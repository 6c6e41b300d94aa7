"""aim, against a billiard in floats, a scan of headings, and the textbook's ballistics.

Points are complex numbers.
"""

import cmath
import math
from itertools import groupby

from harness import Near

SCAN = 3000  # headings


def pair(z):
    return f"{z.real:.12g},{z.imag:.12g}"


def dot(u, v):
    return (u * v.conjugate()).real


def cross(u, v):
    return (u.conjugate() * v).imag


def somewhere(rng, low, high):
    return complex(round(rng.uniform(low.real, high.real), 4), round(rng.uniform(low.imag, high.imag), 4))


def polygon(corners):
    ring = ",".join(pair(z).replace(",", " ") for z in [*corners, corners[0]])
    return ["-w", f"POLYGON(({ring}))"]


def sides(corners):
    return list(zip(corners, [*corners[1:], corners[0]]))


class Table:
    """Segments to bounce off, and discs and vertices that only get in the way."""

    def __init__(self, segments, discs, radius, restitution):
        self.segments = [(a, (b - a) / abs(b - a), abs(b - a)) for a, b in segments]
        ends = {end for segment in segments for end in segment if radius}
        self.discs = [(c, r + radius) for c, r in [*discs, *((end, 0) for end in ends)]]
        self.radius, self.restitution = radius, restitution

    def has_room(self, p):
        gaps = (abs(p - a - way * min(max(dot(p - a, way), 0), length)) for a, way, length in self.segments)
        return min(gaps) > self.radius + 0.01 and all(abs(p - c) > r + 0.01 for c, r in self.discs)

    def next_hit(self, p, v):
        """The time, and the segment with its normal, or None for an obstacle or for nothing."""
        best = math.inf, None, None
        for index, (a, way, length) in enumerate(self.segments):
            height, rate = cross(way, p - a), cross(way, v)
            if height * rate < 0 and abs(height) > self.radius + 1e-11:
                t = (abs(height) - self.radius) / abs(rate)
                if t < best[0] and 0 <= dot(p + v * t - a, way) <= length:
                    best = t, index, way * 1j
        for c, r in self.discs:
            b, speed2 = dot(c - p, v), abs(v) ** 2
            square = b * b - speed2 * (abs(c - p) ** 2 - r * r)
            if b > 0 and square > 0 and (b - math.sqrt(square)) / speed2 < best[0]:
                best = (b - math.sqrt(square)) / speed2, None, None
        return best

    def legs(self, p, v, bounces):
        """The start, velocity, duration and last segment of each leg, or None if it cannot bounce."""
        legs = []
        while True:
            t, index, normal = self.next_hit(p, v)
            legs.append((p, v, t, index))
            if len(legs) > bounces:
                return legs
            if index is None:
                return None
            p, v = p + v * t, v - (1 + self.restitution) * dot(v, normal) * normal

    def legs_to(self, p, q, v, bounces):
        """The same with the last cut short at Q, or None if it does not get there."""
        legs = self.legs(p, v, bounces)
        if legs is None:
            return None
        start, v, duration, _ = legs[-1]
        t = dot(q - start, v) / abs(v) ** 2
        return [*legs[:-1], (start, v, t, None)] if 0 < t <= duration and abs(start + v * t - q) < 1e-7 else None

    def scan(self, p, q, bounces):
        """The headings between two of the scan at which the last leg sweeps over Q."""

        def miss(angle):
            legs = self.legs(p, cmath.rect(1, angle), bounces)
            return legs and cross(legs[-1][1], q - legs[-1][0])

        angles = [math.tau * k / SCAN for k in range(SCAN + 1)]
        misses = list(map(miss, angles))
        for low, high, at_low, at_high in zip(angles, angles[1:], misses, misses[1:]):
            if at_low and at_high and at_low * at_high < 0:
                for _ in range(44):
                    middle = (low + high) / 2
                    low, high = (middle, high) if (miss(middle) or 0) * at_low > 0 else (low, middle)
                if self.legs_to(p, q, cmath.rect(1, low), bounces):
                    yield cmath.rect(1, low)


def shots_of(carom, words, p, q):
    records = carom.run(["aim", *words], "x,y,qx,qy", [f"{pair(p)},{pair(q)}"])
    return [record for record in records if record["time"] is not None]


def launch(shot):
    return complex(shot["vx"], shot["vy"])


def check_bank_shots(carom, table, words, p, q, bounces, deceleration=0):
    """Each shot is real, comes once, and is in order. Returns their directions."""
    words = [*words, "-r", str(table.radius), "-e", str(table.restitution), "--bounces", str(bounces)]
    shots = shots_of(carom, words + ["--deceleration", str(deceleration)], p, q)
    for shot in shots:
        legs = table.legs_to(p, q, launch(shot), bounces)
        carom.record(legs is not None, f"{shot} does not take {p} to {q}")
        if legs is None:
            continue
        time, speed2 = sum(leg[2] for leg in legs), 1
        if deceleration:  # backward from the stop
            time = speed2 = 0
            for (_, v, t, _), before in zip(legs[::-1], [*legs[-2::-1], legs[0]]):
                start2 = speed2 + 2 * deceleration * abs(v) * t
                time += (math.sqrt(start2) - math.sqrt(speed2)) / deceleration
                speed2 = start2 * abs(before[1] / v) ** 2
        want = {"time": time, "speed": math.sqrt(speed2), "path": sum(abs(v) * t for _, v, t, _ in legs)}
        want["heading"] = math.degrees(cmath.phase(launch(shot)))
        if bounces:
            want.update(hit_x=legs[1][0].real, hit_y=legs[1][0].imag)
        carom.compare(shot, {name: Near(value, 1e-7 * (1 + abs(value))) for name, value in want.items()}, f"{p} {q}")
    times = [shot["time"] for shot in shots]
    carom.record(times == sorted(times) and len(set(map(launch, shots))) == len(shots), f"{p} {q}: {times}")
    return [launch(shot) / shot["speed"] for shot in shots]


def check_rectangles(carom, rng):
    """There are 4N shots, in a box and in the same rectangle as a wall, however it is turned."""
    for _ in range(120):
        size = somewhere(rng, 3 + 3j, 12 + 12j)
        turn = rng.choice([None, 1, 0.6 + 0.8j, 1 + 1j])
        corners = [z * (turn or 1) for z in (0j, size.real + 0j, size, size.imag * 1j)]
        p, q = (somewhere(rng, 1 + 1j, size - 1 - 1j) * (turn or 1) for _ in "pq")
        table = Table(sides(corners), [], rng.choice([0, 0.25]), rng.choice([1, 1, 0.9, 0.75]))
        bounces = rng.choice([1, 2, 3, 5, 8, 20])
        words = polygon(corners) if turn else ["--box", pair(size)]
        found = check_bank_shots(carom, table, words, p, q, bounces, rng.choice([0, 0, 0.3]))
        carom.record(len(found) == 4 * bounces, f"{p} {q}: {len(found)} shots")


def check_scan(carom, rng):
    """Star-shaped rooms, with loose walls and discs in them."""
    for _ in range(100):
        count = rng.randint(3, 9)
        spokes = [cmath.rect(rng.uniform(3, 9), math.tau * (k + rng.uniform(0, 0.4)) / count) for k in range(count)]
        corners = [complex(round(z.real, 2), round(z.imag, 2)) for z in spokes]
        loose = [[somewhere(rng, -6 - 6j, 6 + 6j) for _ in "ab"] for _ in range(rng.choice([0, 0, 1, 2]))]
        discs = [(somewhere(rng, -3 - 3j, 3 + 3j), 0.5) for _ in range(rng.choice([0, 0, 1]))]
        table = Table(sides(corners) + loose, discs, rng.choice([0, 0, 0.2]), rng.choice([1, 1, 0.8, 0.5]))
        p, q = (somewhere(rng, -3 - 3j, 3 + 3j) for _ in "pq")
        if not (table.has_room(p) and table.has_room(q)):
            continue
        words = polygon(corners) + [word for a, b in loose for word in ("--segment", pair(a), pair(b))]
        words += [word for c, r in discs for word in ("--circle", pair(c), str(r))]
        bounces = rng.randint(0, 6)
        found = check_bank_shots(carom, table, words, p, q, bounces)
        for way in table.scan(p, q, bounces):
            carom.record(any(abs(way - other) < 1e-8 for other in found), f"{p} {q}: no shot along {way}")


ROOMS = [
    [0, 4, 4 + 4j, 4j],
    [0, 4, 4j],
    [0, 4, 4 + 2j, 2 + 2j, 2 + 4j, 4j],
    [1, 3, 4 + 1j, 4 + 3j, 3 + 4j, 1 + 4j, 3j, 1j],
    [0, 1, 1 + 2j, 2 + 2j, 2, 5, 5 + 5j, 4 + 5j, 4 + 3j, 3 + 3j, 3 + 5j, 5j],
    [0, 3, 4 + 1j, 4 + 4j, 1 + 4j, 3j],
]


def check_corners(carom, rng):
    """On a grid, shots run into corners and graze them, and P and Q lie on walls. Every image is a
    grid point too, so bounce-box can try them all."""
    for _ in range(60):
        corners = [complex(z) for z in rng.choice(ROOMS)]
        corners = rng.choice([corners, corners[::-1], corners[2:] + corners[:2]])
        p, q = (complex(rng.randint(0, 4), rng.randint(0, 4)) for _ in "pq")
        turns = [cross(b - a, c - b) for (a, b), (_, c) in zip(sides(corners), sides(corners[1:] + corners[:1]))]
        jutting = {b for (_, b), turn in zip(sides(corners), turns) if turn * sum(turns) < 0}
        if p in corners:
            continue
        most, reach = 5, range(-31, 32)
        ways = [complex(x, y) for x in reach for y in reach if math.gcd(x, y) == 1]
        words = ["bounce-box", *polygon(corners), "--point", pair(p), "--events", "-n", str(most + 1), "-f", "x,y,vx,vy,bounces,ball"]
        events = {int(ball): list(group) for ball, group in groupby(carom.run(words, "vx,vy", map(pair, ways)), lambda e: e["ball"])}
        want = [set() for _ in range(most + 1)]
        for ball, way in enumerate(ways, 1):
            start, v, bounces = p, way, 0
            for event in [*events.get(ball, []), None]:
                end = event and complex(event["x"], event["y"])
                is_short = event and dot(q - end, v) > 1e-9
                if bounces <= most and abs(cross(v, q - start)) < 1e-9 and dot(v, q - start) > 1e-9 and not is_short:
                    want[bounces].add(round(math.degrees(cmath.phase(way)), 7))
                if not event or end in jutting:
                    break
                start, v, bounces = end, complex(event["vx"], event["vy"]), int(event["bounces"])
        for bounces in range(most + 1):
            shots = shots_of(carom, [*polygon(corners), "--bounces", str(bounces)], p, q)
            got = sorted(round(shot["heading"], 7) for shot in shots)
            carom.record(got == sorted(want[bounces]), f"{p} {q}: {set(got) ^ want[bounces]} of {got}")


def check_ballistics(carom, rng):
    """y = x tan θ - g x² (1 + tan² θ) / 2S², in axes that are turned to put gravity downward."""
    for _ in range(400):
        gravity = rng.choice([-9.8j, -10j, 3 - 4j, 1 + 2j])
        g, turn = abs(gravity), gravity / abs(gravity) * 1j
        p, q = (somewhere(rng, -20 - 20j, 20 + 20j) for _ in "pq")
        x, y = ((q - p) / turn).real, ((q - p) / turn).imag
        speed, heading = round(rng.uniform(5, 30), 1), rng.choice([45, 135, rng.randint(-179, 180)])
        words = rng.choice([["--speed", str(speed)], ["--heading", str(heading)], []])
        if "--speed" in words:
            square = speed**4 - g * (g * x * x + 2 * y * speed**2)
            slopes = [(speed**2 + sign * math.sqrt(square)) / (g * abs(x)) for sign in (-1, 1) if square > 0]
        elif words:
            way = cmath.rect(1, math.radians(heading)) / turn
            slopes = [way.imag / abs(way.real)] if way.real * x > 1e-9 and way.imag / abs(way.real) > y / abs(x) else []
        else:
            slopes = [(y + math.hypot(x, y)) / abs(x)]
        flights = []
        for slope in slopes:
            time = math.sqrt(2 * (slope * abs(x) - y) / g)
            flights.append((time, complex(x, slope * abs(x)) / time))
        if rng.random() < 0.5:  # a fence, half way
            top = rng.uniform(-10, 30)
            words += ["--segment", pair(p + complex(x / 2, -99) * turn), pair(p + complex(x / 2, top) * turn)]
            flights = [(t, v) for t, v in flights if v.imag * t / 2 - g * t * t / 8 > top]
        shots = shots_of(carom, ["--gravity", pair(gravity), *words], p, q)
        carom.record(len(shots) == len(flights), f"{p} {q}: {len(shots)} shots, not {len(flights)}")
        for shot, (time, v) in zip(shots, flights):
            rise = v.imag**2 / (2 * g) if 0 < v.imag < g * time else max(y, 0)
            length = [(u * math.hypot(v.real, u) + v.real**2 * math.asinh(u / abs(v.real))) / (2 * g) for u in (v.imag, v.imag - g * time)]
            want = {"time": time, "speed": abs(v), "vx": (v * turn).real, "vy": (v * turn).imag}
            want.update(heading=math.degrees(cmath.phase(v * turn)), peak=(p / turn).imag + rise, path=length[0] - length[1])
            carom.compare(shot, {name: Near(value, 1e-9 * (1 + abs(value))) for name, value in want.items()}, f"{p} {q}")


def ball_record(time, p, v, path):
    values = {"t": time, "x": p.real, "y": p.imag, "vx": v.real, "vy": v.imag, "path": path}
    return {name: Near(value, 1e-8) for name, value in values.items()}


def check_deceleration(carom, rng):
    """The events of bounce-box, and its state at a time, by v² = u² - 2 A d on each leg."""
    for _ in range(200):
        is_box = rng.random() < 0.5
        corners = [0j, 10 + 0j, 10 + 10j, 10j] if is_box else [0j, 11 - 1j, 9 + 8j, -1 + 7j]
        table = Table(sides(corners), [], rng.choice([0, 0.25]), rng.choice([1, 0.9, 0.5]))
        p, v, rate = somewhere(rng, 1 + 1j, 6 + 6j), somewhere(rng, -6 - 6j, 6 + 6j), rng.choice([0.3, 1])
        words = ["bounce-box", pair(p), pair(v), "--deceleration", str(rate), "-r", str(table.radius), "-e", str(table.restitution)]
        words += [] if is_box else polygon(corners)
        at, time, path, events, state = round(rng.uniform(0, 12), 2), 0, 0, [], None
        while v:
            speed, way = abs(v), v / abs(v)
            length, _, normal = table.next_hit(p, way)
            left = math.sqrt(max(speed**2 - 2 * rate * length, 0))
            duration = (speed - left) / rate
            if time <= at < time + duration:
                now = speed - rate * (at - time)
                moved = (speed + now) / 2 * (at - time)
                state = ball_record(at, p + way * moved, way * now, path + moved)
            moved = (speed + left) / 2 * duration
            time, p, path = time + duration, p + way * moved, path + moved
            v = left * (way - (1 + table.restitution) * dot(way, normal) * normal)
            events.append(ball_record(time, p, v, path))
        carom.check_run([*words, "--events", "-n", "999", "-f", "t,x,y,vx,vy,path"], events)
        carom.check_run([*words, "--at", str(at), "-f", "t,x,y,vx,vy,path"], [state or ball_record(at, p, v, path)])


FAMILIES = {
    "aim in rectangles": check_rectangles,
    "aim against a scan": check_scan,
    "aim into corners": check_corners,
    "aim under gravity": check_ballistics,
    "deceleration": check_deceleration,
}
