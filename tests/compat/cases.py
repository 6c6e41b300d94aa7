"""Seeded commands over every command, mode and format."""

import json
from typing import NamedTuple

import scenes
from scenes import Scene, decimal_point, grid_point, word


class Case(NamedTuple):
    words: list
    stdin: str = ""
    scene: Scene = None
    question: list = None  # the words that set the scene, without those that choose the output

    def has(self, option):
        return option in self.words

    def value(self, option, default):
        return self.words[self.words.index(option) + 1] if self.has(option) else default

    def as_json(self):
        """The same scene with every field in full, and for a run each bounce."""
        rows = ["--events", "-n", "200"] if self.words[0] == "bounce-box" else []
        return self._replace(words=self.question + rows + ["-j"])


def case(*words, shown=(), **rest):
    question = [word(each) for each in words]
    return Case(question + [word(each) for each in shown], question=question, **rest)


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
    return case(*words, shown=schedule(rng) + output(rng), stdin=stdin, scene=scene)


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


# How many of each kind.
FAMILIES = {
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
}
