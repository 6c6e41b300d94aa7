"""Balls in a box, against loops that take every step and every bounce."""

from fractions import Fraction
from functools import partial

from exact import ZERO, Vec, root
from harness import Near

PARTS = 10  # of a unit; no fewer, so that the ball fits


class Box:
    def __init__(self, rng, restitution, falls):
        def parts(low, high):
            return Fraction(rng.randint(low, high), PARTS)

        origin = Vec(parts(-50, 50), parts(-50, 50))
        size = Vec(rng.randint(2, 6), rng.randint(2, 6))
        radius = rng.choice([0, parts(1, 5)])
        self.low, self.high = origin + Vec(radius, radius), origin + size - Vec(radius, radius)
        self.p = self.low + Vec(*(room * parts(0, 10) for room in self.high - self.low))
        self.v = Vec(*(rng.choice([parts(-60, 60), rng.randint(-2, 2)]) for _ in "xy"))
        self.gravity = Vec(rng.choice([0, parts(-30, 30)]), parts(-99, 99)) if falls else ZERO
        self.restitution = Fraction(restitution)
        self.words = ["bounce-box", self.p, self.v, "--box", size, "--origin", origin, "-r", radius]
        self.words += ["-e", self.restitution, "--gravity", self.gravity]


def loosened(record, within=1e-9):
    return {k: Near(v, within) if isinstance(v, Fraction) else v for k, v in record.items()}


def steps(box, dt, count):
    p, v, bounces = list(box.p), list(box.v), 0
    for step in range(1, count + 1):
        hit = ""
        for i, name in enumerate("xyz"[: len(p)]):
            v[i] += box.gravity[i] * dt
            p[i] += v[i] * dt
            if not box.low[i] <= p[i] <= box.high[i]:
                p[i] = min(max(p[i], box.low[i]), box.high[i])
                v[i] *= -box.restitution
                hit += name
        bounces += len(hit)
        record = {"t": step * dt, "hit": hit or None, "bounces": bounces}
        record.update(**dict(zip("xyz", p)), **dict(zip(("vx", "vy", "vz"), v)))
        yield record if box.restitution == 1 else loosened(record)


def check_stepped(carom, rng):
    for _ in range(50):
        box = Box(rng, rng.choice(["1", "1", "0.5", "0"]), rng.random() < 0.5)
        dt = rng.choice(["1", "0.1", "1/60", "2/7"])
        words, records = box.words + ["--dt", dt], list(steps(box, Fraction(dt), 1000))
        carom.check_run(words + ["-n", "30"], records[:30])
        for step in (rng.randint(1, 1000), 1000):
            carom.check_run(words + ["--at", str(step * Fraction(dt))], [records[step - 1]])
        events = [record for record in records[:200] if record["hit"]]
        carom.check_run(words + ["--events", "--until", str(200 * Fraction(dt))], events)


def next_bounce(p, v, g, low, high):
    """The wait, the wall and the velocity of arrival; None if no wall is ever met."""
    arrivals = []
    for wall, outward in ((low, -1), (high, 1)):
        squared = v * v + 2 * g * (wall - p)
        if squared > 0:
            speed = outward * root(squared)
            wait = (speed - v) / g if g else (wall - p) / speed
            if wait >= 0 and (g or speed == v):
                arrivals.append((wait, wall, speed))
    return min(arrivals, default=None)


def fly(box, i, until):
    """One axis: its position and velocity at the end, and the times of its bounces."""
    now, p, v, g, times = 0, box.p[i], box.v[i], box.gravity[i], []
    while True:
        floor = box.high[i] if g > 0 else box.low[i]
        if g and p == floor and abs(v) < 1e-13:
            return p, Fraction(0), times
        bounce = next_bounce(p, v, g, box.low[i], box.high[i])
        if bounce is None or now + bounce[0] > until:
            left = until - now
            return p + v * left + g * left**2 / 2, v + g * left, times
        now, p, v = now + bounce[0], bounce[1], -box.restitution * bounce[2]
        if g:
            now, v = (Fraction(round(value * 10**60), 10**60) for value in (now, v))
        times.append(now)


def state(box, time):
    record = {"t": time}
    for i, name in enumerate("xyz"[: len(box.p)]):
        record[name], record["v" + name], _ = fly(box, i, time)
    return record


def check_exact(falls, carom, rng):
    for _ in range(60):
        box = Box(rng, rng.choice(["1", "1", "0.8", "0.5", "0"]), falls)
        is_exact = box.restitution == 1 and not falls
        promise = dict if is_exact else partial(loosened, within=1e-8)
        words, dt = box.words + ["--exact"], Fraction(997, 1009)
        rows = [promise(state(box, dt * n)) for n in range(1, 5)]
        carom.check_run(words + ["--dt", str(dt), "-n", "4"], rows)
        carom.check_run(words + ["--at", str(dt * 40)], [promise(state(box, dt * 40))])
        if box.restitution == 1:
            xs, ys = (fly(box, i, dt * 9)[2] for i in (0, 1))
            events = [
                promise({"t": t, "hit": "x" * (t in xs) + "y" * (t in ys)})
                for t in sorted({*xs, *ys})
            ]
            carom.check_run(words + ["--events", "--until", str(dt * 9)], events)


def check_far_future(carom, rng):
    """Unfolded, the path is straight, and repeats after twice the room."""
    for _ in range(150):
        box, want = Box(rng, 1, False), {}
        time = rng.randint(1, 10 ** rng.choice([15, 30, 90]))
        for name, p, v, low, high in zip("xy", box.p, box.v, box.low, box.high):
            room = high - low
            phase = (p - low + v * time) % (2 * room)
            want[name] = low + min(phase, 2 * room - phase)
            after_bounce = {0: abs(v), room: -abs(v)}
            want["v" + name] = after_bounce.get(phase, v if phase < room else -v)
        carom.check_run(box.words + ["--exact", "--at", time], [want])


def check_3d(carom, rng):
    """The z axis is the y axis of a second box."""
    for _ in range(40):
        e, falls = rng.choice(["1", "1", "0.5"]), rng.random() < 0.5
        box, depth = Box(rng, e, falls), Box(rng, e, falls)
        for name in ("low", "high", "p", "v", "gravity"):
            setattr(box, name, [*getattr(box, name), getattr(depth, name)[1]])
        size = [high - low for low, high in zip(box.low, box.high)]
        words = ["bounce-box", "-e", box.restitution, "--dt", "2/7"]
        vectors = {"point": box.p, "velocity": box.v, "gravity": box.gravity}
        for name, vector in {**vectors, "origin": box.low, "box": size}.items():
            words += ["--" + name, ",".join(map(str, vector))]
        records = list(steps(box, Fraction(2, 7), 200))
        carom.check_run(words + ["-n", "30"], records[:30])
        carom.check_run(words + ["--at", "400/7"], records[-1:])
        promise = dict if e == "1" and not falls else partial(loosened, within=1e-8)
        time = Fraction(9970, 1009)
        carom.check_run(words + ["--exact", "--at", str(time)], [promise(state(box, time))])


def check_rest(carom, rng):
    """After the first landing at speed s, the hops last 2sE/g, 2sE^2/g, ... in all."""
    for _ in range(60):
        height, g, e = (Fraction(rng.randint(1, 9), scale) for scale in (1, 1, 10))
        speed = root(2 * g * height)
        words = ["bounce-box", Vec(5, height), ZERO, "--exact", "--gravity", Vec(0, -g), "-e", e]
        events = carom.run(words + ["--events", "--until", "1000"])
        end = speed / g * (1 + e) / (1 - e)
        want = {"t": Near(end, end / 10**11), "hit": "rest", "y": 0, "vy": 0}
        carom.compare(events[-1] if events else {}, want)


FAMILIES = {
    "box, stepped": check_stepped,
    "box, exact": partial(check_exact, False),
    "box, exact under gravity": partial(check_exact, True),
    "box, far future": check_far_future,
    "box, 3D": check_3d,
    "box, rest": check_rest,
}
