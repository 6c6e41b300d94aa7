"""Seeded commands over every command, mode and format."""

import json
from fractions import Fraction
from typing import NamedTuple

import scenes
from exact import Vec
from scenes import Scene, decimal_point, grid_point, word


class Case(NamedTuple):
    words: list
    stdin: str = ""
    scene: Scene = None
    question: list = None  # the words that set the scene, without those that choose the output
    schedule: list = None  # the words that choose the rows of a run

    def has(self, option):
        return option in self.words

    def value(self, option, default):
        return self.words[self.words.index(option) + 1] if self.has(option) else default

    def as_json(self):
        """The same scene with every field in full, and for a run each bounce."""
        rows = ["--events", "-n", "200"] if self.words[0] == "bounce-box" else []
        return self._replace(words=self.question + rows + ["-j"])

    def rows_as_json(self):
        """The rows of a run that the case itself asks for, with every field in full."""
        return self._replace(words=self.question + self.schedule + ["-j"])


def case(*words, schedule=(), shown=(), **rest):
    question, schedule, shown = ([word(each) for each in some] for some in (words, schedule, shown))
    return Case(question + schedule + shown, question=question, schedule=schedule, **rest)


def maybe(rng, *options):
    """Each option, with one of its values, a third of the time."""
    words = []
    for name, *values in options:
        if rng.random() < 1 / 3:
            words += [name, rng.choice(values)] if values else [name]
    return words


def output(rng):
    records = [[], ["--header"], ["--format", "csv"], ["--format", "tsv"], ["-p", rng.randint(0, 20)]]
    pictures = [["--explain"], ["--svg"], ["--plot"], ["--svg", "--y-down"]]
    return rng.choice([["-j"]] * 12 + records + pictures)


def surface(rng):
    return maybe(rng, ("-e", 0, 0.5, 0.9, 1.5), ("--friction", 0.1, 2), ("--wall-velocity", "1,-1"))


def point(rng):
    return rng.choice([grid_point, grid_point, decimal_point])(rng)


def line(rng):
    return [*rng.choice([[], ["--line"], ["--ray"], ["--segment"]]), point(rng), point(rng)]


def contact_options(rng):
    options = [("-s",), ("--sweep", 1, 3, "1/3")] + [("--tolerance", 0.25, -0.25)] * rng.randint(0, 1)
    return maybe(rng, *options) + surface(rng)


def given_wall(rng, parts):
    """The options for a wall, and its standard input."""
    if rng.random() < 0.8:
        return ["-w", scenes.wkt(parts)], ""
    return ["-w", "-", "--label", "name"], scenes.geojson(parts)


def distance_to_line(rng):
    return case("distance", *line(rng), point(rng), *maybe(rng, ("-s",)), *output(rng))


def distance_to_wall(rng):
    scene = scenes.ball(rng, scenes.wall(rng))
    wall, stdin = given_wall(rng, scene.parts)
    words = ["distance", *wall, scene.p, *maybe(rng, ("-s",))]
    return case(*words, shown=output(rng), stdin=stdin, scene=scene)


def wall_of_rows(rng):
    rows = "".join(f"{number // 4},{word(point(rng))}\n" for number in range(12))
    kind = rng.choice(["path", "loop", "polygon", "points"])
    words = ["-w", "-", "--as", kind, *maybe(rng, ("--group", "id"), ("--label", "id"))]
    return case("distance", *words, decimal_point(rng), *output(rng), stdin="id,x,y\n" + rows)


def contact_with_line(rng):
    ball = [point(rng), rng.choice([0, 0.5, 1, 3]), grid_point(rng, -3, 3)]
    return case("contact", *line(rng), *ball, *contact_options(rng), *output(rng))


def contact_with_wall(rng):
    scene = scenes.ball(rng, scenes.wall(rng))
    wall, stdin = given_wall(rng, scene.parts)
    words = ["contact", *wall, scene.p, scene.radius, scene.v, *contact_options(rng)]
    return case(*words, shown=rng.choice([output(rng)] * 9 + [["-q"]]), stdin=stdin, scene=scene)


def reflect(rng):
    wall = rng.choice(
        [[point(rng)], ["--line", point(rng), point(rng)], ["--wall-angle", rng.randint(-9, 9) * 15]]
    )
    return case("reflect", decimal_point(rng), *wall, *surface(rng), *output(rng))


def schedule(rng):
    rows = [["-n", 4], ["--events", "-n", 6], ["--at", 12], ["--until", 3, "--dt", "1/2"]]
    return rng.choice(rows)


LOSSES = ("-e", 0, 0.5, 0.9)


def box(rng):
    options = maybe(rng, ("--exact",), ("--gravity", "0,-9.8", "1,2"), ("-r", 0.5), LOSSES)
    options += maybe(rng, ("--box", "8,9.5"), ("--origin", "-1,0"))
    return case("bounce-box", grid_point(rng), point(rng), *options, *schedule(rng), *output(rng))


def arena(rng):
    scene = scenes.ball(rng, scenes.wall(rng))
    wall, stdin = given_wall(rng, scene.parts)
    words = ["bounce-box", *wall, scene.p, scene.v, "-r", scene.radius, *maybe(rng, LOSSES)]
    if rng.random() < 0.3:
        words += ["--box", "10,10", "--origin", "-1,-1"]
        frame = scenes.rectangle(grid_point(rng, -1, -1), grid_point(rng, 10, 10))
        scene = scene._replace(parts=scene.parts + [scenes.Part(frame + frame[:1])])
    return case(*words, schedule=schedule(rng), shown=output(rng), stdin=stdin, scene=scene)


def long_run(rng):
    """Tens of thousands of bounces in a room whose walls are level, upright or at 45 degrees, where
    the digits stay few."""
    corners = rng.choice(
        [
            scenes.rectangle(Vec(0, 0), Vec(10, 10)),
            [Vec(0, 0), Vec(12, 0), Vec(0, 12)],
            [Vec(4, -3), Vec(11, 4), Vec(4, 11), Vec(-3, 4)],
            [Vec(0, 0), Vec(10, 0), Vec(10, 6), Vec(6, 6), Vec(6, 10), Vec(0, 10)],
            [Vec(0, 0), Vec(7, 0), Vec(10, 3), Vec(10, 8), Vec(3, 8), Vec(0, 5)],
        ]
    )
    is_square = len(corners) == 4 and corners[0] == (0, 0)
    radius = rng.choice([0, Fraction(1, 2)]) if is_square else 0
    # Off the grid, it meets no corner, where the releases differ.
    p = grid_point(rng, 2, 4) + Vec(Fraction(1, 8), Fraction(3, 10))
    pace = rng.choice([1, 10, 100])
    v = rng.choice([Vec(3, 2), Vec(-1, 4), Vec(2, -5), Vec(-4, -3)]) * Fraction(1, 2 * pace)
    scene = Scene([scenes.ring(rng, corners, 0)], p, radius, v)
    time = rng.randint(50000, 70000) * pace
    rows = rng.choice([["--at", time], ["--dt", time // 4, "-n", 4]])
    words = ["bounce-box", "-w", scenes.wkt(scene.parts), p, v, "-r", radius]
    return case(*words, schedule=rows, shown=rng.choice([[], ["-j"]]), scene=scene)


def table(rng, names):
    """Rows in one of the dialects, now and then with a bad one."""
    rows = [[word(abs(decimal_point(rng)[0])) for _ in names] for _ in range(rng.randint(0, 5))]
    if rows and rng.random() < 0.2:
        rng.choice(rows)[0] = rng.choice(["", "NA", "oops", "1e999"])
    separator = rng.choice([",", ",", "\t", ";", " ", "objects", "arrays"])
    if separator in ("objects", "arrays"):
        records = (dict(zip(names, row)) if separator == "objects" else row for row in rows)
        return "".join(json.dumps(record) + "\n" for record in records)
    if rng.random() < 0.8:
        rows = [["id", *names]] + [[f"row{number}", *row] for number, row in enumerate(rows)]
        rows = rng.choice([[], [], [["# a comment"]], [["Survey"], []]]) + rows
    text = "".join(separator.join(row) + "\n" for row in rows)
    text = text.replace(".", ",") if separator == ";" else text
    return rng.choice(["", "", "\ufeff"]) + text.replace("\n", rng.choice(["\n", "\r\n"]))


def rows(rng):
    words, names = rng.choice(
        [
            (["distance", *line(rng)], "x y"),
            (["distance", "--as", "segment"], "ax ay bx by x y"),
            (["distance", "-w", scenes.wkt(scenes.room(rng))], "x y"),
            (["contact", *line(rng), *maybe(rng, ("--filter",))], "x y r"),
            (["contact", *line(rng), *contact_options(rng)], "x y r vx vy"),
            (["reflect"], "vx vy nx ny"),
            (["bounce-box", "-n", 2], "x y vx vy"),
        ]
    )
    words += rng.choice([[], [], ["--strict"], ["--allow-missing"], ["--jobs", 2]])
    words += rng.choice([output(rng), ["-a"], ["-a", "-j"]])
    return case(*words, stdin=table(rng, names.split()))


def mistake(rng):
    """A good command with a word lost or spoilt."""
    words = rng.choice([distance_to_line, contact_with_line, reflect, box])(rng).words
    words[rng.randrange(1, len(words))] = rng.choice(["oops", "--oops", "1,2,3", "-f", "--segment"])
    return case(*words)


# What 1.1.0 added.


def any_output(rng):
    pictures = [["--explain"], ["--svg"], ["--plot"], ["--svg", "--view", "-2,-2", "6,5"]]
    return rng.choice([output(rng)] * 4 + [["--symbolic"], ["--symbolic", "-j"], rng.choice(pictures)])


def fraction(rng):
    return f"{rng.randint(-30, 30)}/{rng.choice([1, 3, 6, 7, 60])}"


def any_vector(rng):
    polar = f"{rng.choice([1, 2.5, '7/3'])}@{rng.choice([15, 15, 7.3]) * rng.randint(-24, 24):g}"
    return rng.choice([point(rng), polar, f"{fraction(rng)},{fraction(rng)}"])


def curve(rng):
    """WKT with arcs: of three grid points, of a circle through grid points, or of a region."""
    centre = grid_point(rng, 2, 6)
    on_circle = [centre + offset for offset in rng.sample(scenes.FIVE_AWAY, 3)]
    a, b, c = (f"{x} {y}" for x, y in rng.choice([on_circle, [grid_point(rng) for _ in range(3)]]))
    return rng.choice(
        [
            f"CIRCULARSTRING({a},{b},{c})",
            f"COMPOUNDCURVE((-1 -1,{a}),CIRCULARSTRING({a},{b},{c}))",
            f"CURVEPOLYGON(CIRCULARSTRING({a},{b},{a}))",
            f"CURVEPOLYGON(COMPOUNDCURVE(CIRCULARSTRING({a},{b},{c}),({c},{a})))",
        ]
    )


def mixed_wall(rng):
    """The options for up to three circles, points, arcs and polygons."""

    def piece():
        circle = ["--circle", grid_point(rng), rng.choice([0.5, 1, 2, 5])]
        arcs = ["-w", curve(rng)]
        straight = ["-w", scenes.wkt(scenes.wall(rng))]
        return rng.choice([circle, circle, arcs, arcs, ["--to", grid_point(rng)], straight])

    return [each for _ in range(rng.choice([1, 1, 2, 3])) for each in piece()]


def near_point(rng):
    return rng.choice([grid_point(rng), decimal_point(rng, 4) + Vec(4, 4)])


def distance_to_curves(rng):
    return case("distance", *mixed_wall(rng), near_point(rng), *maybe(rng, ("-s",)), *any_output(rng))


def contact_with_curves(rng):
    ball = [near_point(rng), rng.choice([0, 0.5, 1, 3]), grid_point(rng, -3, 3)]
    return case("contact", *mixed_wall(rng), *ball, *contact_options(rng), *any_output(rng))


def wall_of_shapes(rng):
    """Rows that are each a segment, a circle or a box."""
    kind, names = rng.choice([("segments", "ax,ay,bx,by"), ("circles", "x,y,r"), ("boxes", "x,y,w,h")])
    text = f"name,{names}\n"
    for number in range(rng.randint(1, 12)):
        low, size = grid_point(rng), grid_point(rng, 1, 3)
        text += f"n{number},{word(low)},{word(size[0] if kind == 'circles' else size)}\n"
    words = ["-w", "-", "--as", kind, *maybe(rng, ("--label", "name"), ("-s",)), near_point(rng)]
    command = rng.choice([["distance", *words], ["contact", *words, 0.5, grid_point(rng, -3, 3)]])
    return case(*command, *any_output(rng), stdin=text)


def masses(rng):
    words = rng.choice(
        [
            ["reflect", point(rng), point(rng)],
            ["contact", *line(rng), point(rng), 3, point(rng), *maybe(rng, ("--sweep", 2))],
            ["contact", "--circle", grid_point(rng), 2, near_point(rng), 2, point(rng)],
            ["contact", "--circle", grid_point(rng), 2, near_point(rng), 1, point(rng), "--sweep", 3],
        ]
    )
    words += ["--wall-mass", rng.choice([1, 2, 0.1, "1/3"]), *maybe(rng, ("--mass", 2, 0.25))]
    return case(*words, *surface(rng), *any_output(rng))


def fractions_and_polar(rng):
    a, b, p, v = (any_vector(rng) for _ in range(4))
    words = rng.choice(
        [
            ["distance", a, b, p],
            ["contact", a, b, p, "7/3", v, *contact_options(rng)],
            ["reflect", v, a, "-e", "2/3"],
            ["bounce-box", "10/3,1/7", v, *maybe(rng, ("--exact",)), *schedule(rng)],
        ]
    )
    return case(*words, *any_output(rng))


def force_arena(rng):
    """A run among any walls, with gravity or friction."""
    wall = rng.choice([mixed_wall(rng), ["-w", scenes.wkt(scenes.wall(rng))]])
    ball = [near_point(rng), grid_point(rng, -3, 3)]
    words = ["bounce-box", *wall, *ball]
    words += rng.choice([[], ["--box", "12,12", "--origin", "-2,-2"]])
    words += rng.choice([[], ["--gravity", "0,-9.8"], ["--gravity", "0,-1"], ["--gravity", "1,-2"]])
    words += maybe(rng, ("-r", 0.25, 0.5), ("--friction", 0.1, 0.5, 2))
    words += ["-e", rng.choice([0, 0.5, 0.9, 1])]
    scene = scenes.of_options([word(each) for each in words], *ball)
    rows = rng.choice([schedule(rng), ["--events", "-n", 30]])
    return case(*words, schedule=rows, shown=output(rng), scene=scene)


def earth_wall(rng, place):
    """The options for a wall on the Earth, whose vertices come from calling place."""
    a, b, c = (f"{word(x)} {word(y)}" for x, y in (place() for _ in range(3)))
    return rng.choice(
        [
            ["--to", place()],
            [rng.choice(["--line", "--ray", "--segment"]), place(), place()],
            ["--circle", place(), rng.choice([500, 200000])],
            ["-w", f"LINESTRING({a},{b},{c})"],
            ["-w", f"POLYGON(({a},{b},{c},{a}))"],
            ["-w", f"MULTIPOINT({a},{b},{c})"],
        ]
    )


def earth(rng):
    """Scenes from a street to a hemisphere wide, at the poles and the antimeridian too."""
    centre = rng.choice([Vec(2, 48), Vec(-70, -33), Vec(0, 0), Vec(180, 10), Vec(30, 89)])
    scale = rng.choice([Fraction(1, 1000), Fraction(1, 10), 1, 8])

    def place():
        lon, lat = centre + point(rng) * scale
        return Vec((lon + 180) % 360 - 180, max(-90, min(lat, 90)))

    words = rng.choice([["distance"], ["contact", "-r", rng.choice([0, 100, 50000, 900000])]])
    words += ["--earth", *earth_wall(rng, place), *maybe(rng, ("-s",))]
    if rng.random() < 0.7:
        asked = [*words, "--point", place()]
        form = output(rng)  # no release drew a map, so there is none to compare
        return case(*asked, *([] if {"--svg", "--plot"} & set(form) else form))
    text = "id,lon,lat\n" + "".join(f"{number},{word(place())}\n" for number in range(20))
    return case(*words, *rng.choice([["-j"], ["-a"]]), stdin=text)


def geometry_rows(rng):
    """Points as GeoJSON features or as a column of WKT, now and then with one that is not a point."""
    parts = [scenes.Part([point(rng)]) for _ in range(rng.randint(1, 5))]
    parts += scenes.paths(rng)[: rng.random() < 0.15]
    collection = scenes.geojson(parts)
    prefix = rng.choice(["", "", "SRID=27700;"])
    cells = [f'{number},"{prefix}{scenes.wkt([part])}"\n' for number, part in enumerate(parts)]
    text = rng.choice(
        [
            collection,
            json.dumps(json.loads(collection), indent=2),
            "".join(json.dumps(feature) + "\n" for feature in json.loads(collection)["features"]),
            f"id,{rng.choice(['wkt', 'geom', 'geometry'])}\n" + "".join(cells),
        ]
    )
    words = rng.choice([["distance"], ["contact", "-r", 2, *maybe(rng, ("--filter",))]])
    words += rng.choice([line(rng), mixed_wall(rng), ["--earth", "--to", point(rng)]])
    return case(*words, *rng.choice([output(rng), ["-a"], ["-a", "-j"]]), stdin=text)


def long_rows(rng):
    """Enough rows for the fast paths and the index of a wall."""
    walls = [line(rng), mixed_wall(rng), ["-w", scenes.wkt(scenes.islands(rng) + scenes.paths(rng))]]
    words, columns = rng.choice([(["distance"], 1), (["contact", "-r", 0.5], 2)])
    words += rng.choice(walls) + maybe(rng, ("-s",), ("-j",), ("-p", 3))
    words += maybe(rng, ("--sweep", 2)) if columns == 2 else []
    text = "".join(word(tuple(point(rng) for _ in range(columns))) + "\n" for _ in range(150))
    return case(*words, stdin=",".join(["x,y", "vx,vy"][:columns]) + "\n" + text)


def new_fields(rng):
    words, names = rng.choice(
        [
            (["reflect", point(rng), point(rng)], "heading_out speed_out out_vx"),
            (["contact", *line(rng), point(rng), 3, point(rng)], "speed_out heading_out gap"),
            (["bounce-box", grid_point(rng), point(rng), "--gravity", "0,-2"], "speed heading energy"),
        ]
    )
    fields = ",".join(rng.sample(names.split(), 2))
    return case(*words, "-f", fields, *maybe(rng, ("--symbolic",), ("--header",), ("-j",)))


def explanation_or_picture(rng):
    families = [contact_with_wall, contact_with_curves, distance_to_wall, masses, box, force_arena]
    shown = rng.choice([["--explain"], ["--explain"], ["--svg"], ["--plot"], ["--plot", "--y-down"]])
    while True:
        chosen = rng.choice(families)(rng)
        if chosen.words[-1] == "-j" and not chosen.has("--symbolic"):
            return chosen._replace(words=chosen.words[:-1] + shown)


# How many cases of each family, by the release that first answers them.
FAMILIES_1_0 = {
    distance_to_line: 400,
    distance_to_wall: 500,
    wall_of_rows: 100,
    contact_with_line: 1200,
    contact_with_wall: 3000,
    reflect: 300,
    box: 500,
    arena: 1500,
    rows: 800,
    mistake: 200,
    long_run: 6,
}
FAMILIES_1_1 = {
    distance_to_curves: 400,
    contact_with_curves: 800,
    wall_of_shapes: 150,
    masses: 300,
    fractions_and_polar: 400,
    force_arena: 600,
    earth: 600,
    geometry_rows: 300,
    long_rows: 60,
    new_fields: 100,
    explanation_or_picture: 400,
}
FAMILIES = {**FAMILIES_1_0, **FAMILIES_1_1}
