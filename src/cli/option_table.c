#include "cli/option_table.h"

#include "number/print.h"
#include "stream/stream.h"

enum {
    DISTANCE = 1 << COMMAND_DISTANCE,
    CONTACT = 1 << COMMAND_CONTACT,
    REFLECT = 1 << COMMAND_REFLECT,
    BOX = 1 << COMMAND_BOUNCE_BOX,
    WALLED = DISTANCE | CONTACT | BOX,
    ALL = DISTANCE | CONTACT | REFLECT | BOX,
};

#define AT(member) offsetof(Options, member)

// clang-format off
const OptionInfo option_table[OPTION_COUNT] = {
    [OPTION_LINE] = {"line", 0, TAKES_ENDS, "A B", DISTANCE | CONTACT | REFLECT, AT(query.a),
        .help = "the endless line through A and B", .gives = INPUT_BIT(INPUT_ENDS),
        .heading = "Inputs"},
    [OPTION_SEGMENT] = {"segment", 0, TAKES_ENDS, "A B", DISTANCE | CONTACT, AT(query.a),
        .help = "the segment from A to B", .gives = INPUT_BIT(INPUT_ENDS)},
    [OPTION_RAY] = {"ray", 0, TAKES_ENDS, "A B", DISTANCE | CONTACT, AT(query.a),
        .help = "the ray from A through B", .gives = INPUT_BIT(INPUT_ENDS)},
    [OPTION_AS] = {"as", 0, TAKES_CHOICE, "KIND", WALLED, AT(as),
        .help = "what A and B make, or the rows of a wall",
        .choices = "line ray segment path loop polygon points"},
    [OPTION_POINT] = {"point", 0, TAKES_POINT, "P", WALLED, AT(query.p),
        .help = "the point, or the centre", .gives = INPUT_BIT(INPUT_POINT)},
    [OPTION_RADIUS] = {"radius", 'r', TAKES_AMOUNT, "R", CONTACT | BOX, AT(query.r),
        .help = "the radius (default 0)", .gives = INPUT_BIT(INPUT_RADIUS)},
    [OPTION_VELOCITY] = {"velocity", 0, TAKES_POINT, "V", CONTACT | REFLECT | BOX, AT(query.v),
        .help = "the velocity", .gives = INPUT_BIT(INPUT_VELOCITY)},
    [OPTION_NORMAL] = {"normal", 0, TAKES_POINT, "N", REFLECT, AT(query.n),
        .help = "the normal of the wall, of any length", .gives = INPUT_BIT(INPUT_NORMAL)},
    [OPTION_WALL_ANGLE] = {"wall-angle", 0, TAKES_NUMBER, "DEGREES", REFLECT, AT(wall_angle),
        .help = "the direction of the wall, from the x axis"},

    [OPTION_WALL] = {"wall", 'w', TAKES_FILE, "FILE|WKT", WALLED, AT(wall),
        .help = "any wall: WKT, GeoJSON or rows of points", .heading = "Walls"},
    [OPTION_WALL_COLUMNS] = {"wall-columns", 0, TAKES_TEXT, "X,Y", WALLED, AT(wall_columns),
        .help = "the columns of those rows"},
    [OPTION_GROUP] = {"group", 0, TAKES_TEXT, "NAME", WALLED, AT(group),
        .help = "start a new part when this column changes"},
    [OPTION_LABEL] = {"label", 0, TAKES_TEXT, "NAME", WALLED, AT(label),
        .help = "the column or property that names each part"},

    [OPTION_SIGNED] = {"signed", 's', TAKES_NOTHING, NULL, DISTANCE | CONTACT,
        .help = "the wall has a back, and a polygon is solid", .heading = "Rules"},
    [OPTION_TOLERANCE] = {"tolerance", 0, TAKES_NUMBER, "T", CONTACT, AT(tolerance),
        .help = "count a gap of up to T as contact"},
    [OPTION_SWEEP] = {"sweep", 0, TAKES_TIME, "DT", CONTACT, AT(sweep),
        .help = "move at V for DT, and find the first hit"},
    [OPTION_RESTITUTION] = {"restitution", 'e', TAKES_AMOUNT, "E", CONTACT | REFLECT | BOX,
        AT(restitution), .help = "the share of normal speed kept (default 1)"},
    [OPTION_FRICTION] = {"friction", 0, TAKES_AMOUNT, "MU", CONTACT | REFLECT, AT(friction),
        .help = "the coefficient of friction (default 0)"},
    [OPTION_WALL_VELOCITY] = {"wall-velocity", 0, TAKES_POINT, "W", CONTACT | REFLECT,
        AT(wall_velocity), .help = "the wall moves, like a paddle"},

    [OPTION_BOX] = {"box", 0, TAKES_SIZE, "W,H", BOX, AT(box),
        .help = "the size of the box (default 10,10)", .heading = "The run"},
    [OPTION_ORIGIN] = {"origin", 0, TAKES_POINT, "X,Y", BOX, AT(origin),
        .help = "its low corner (default 0,0)"},
    [OPTION_GRAVITY] = {"gravity", 0, TAKES_POINT, "GX,GY", BOX, AT(gravity),
        .help = "a constant acceleration, such as 0,-9.8"},
    [OPTION_DT] = {"dt", 0, TAKES_INTERVAL, "DT", BOX, AT(dt),
        .help = "the time step, such as 1/60 (default 1)"},
    [OPTION_STEPS] = {"steps", 'n', TAKES_COUNT, "N", BOX, AT(steps),
        .help = "at most N rows a ball (default 10)", .most = INT64_MAX - 1},
    [OPTION_UNTIL] = {"until", 0, TAKES_TIME, "T", BOX, AT(until),
        .help = "every row up to time T"},
    [OPTION_AT] = {"at", 0, TAKES_TIME, "T", BOX, AT(at),
        .help = "only the state at time T"},
    [OPTION_EVENTS] = {"events", 0, TAKES_NOTHING, NULL, BOX,
        .help = "a row for each bounce, not each step"},
    [OPTION_EXACT] = {"exact", 0, TAKES_NOTHING, NULL, BOX,
        .help = "the true path, not that of a game loop"},

    [OPTION_COLUMNS] = {"columns", 'c', TAKES_TEXT, "LIST", ALL, AT(columns),
        .help = "pick columns: east,north or 2,3 or r=size", .heading = "Rows"},
    [OPTION_DECIMAL_COMMA] = {"decimal-comma", 0, TAKES_NOTHING, NULL, ALL,
        .help = "rows write one and a half as 1,5"},
    [OPTION_DECIMAL_POINT] = {"decimal-point", 0, TAKES_NOTHING, NULL, ALL,
        .help = "rows write it as 1.5, even among semicolons"},
    [OPTION_ALLOW_MISSING] = {"allow-missing", 0, TAKES_NOTHING, NULL, ALL,
        .help = "an empty cell or NA gets empty results quietly"},
    [OPTION_STRICT] = {"strict", 0, TAKES_NOTHING, NULL, ALL,
        .help = "stop at the first bad row"},
    [OPTION_JOBS] = {"jobs", 0, TAKES_COUNT, "N", ALL, AT(jobs),
        .help = "use N threads (default: one a core)", .least = 1, .most = MOST_JOBS},

    [OPTION_FORMAT] = {"format", 0, TAKES_CHOICE, "NAME", ALL, AT(format),
        .help = "the form of the output", .choices = "text csv tsv json", .heading = "Output"},
    [OPTION_JSON] = {"json", 'j', TAKES_NOTHING, NULL, ALL,
        .help = "one object a line, with every field"},
    [OPTION_FIELDS] = {"fields", 'f', TAKES_FIELDS, "LIST", ALL, AT(fields),
        .help = "these fields, in this order"},
    [OPTION_PRECISION] = {"precision", 'p', TAKES_COUNT, "N", ALL, AT(precision),
        .help = "N decimals, 0 to 20", .most = PRINT_MAX_DECIMALS},
    [OPTION_HEADER] = {"header", 0, TAKES_NOTHING, NULL, ALL,
        .help = "start with the names of the fields"},
    [OPTION_NO_HEADER] = {"no-header", 0, TAKES_NOTHING, NULL, ALL,
        .help = "leave them out"},
    [OPTION_APPEND] = {"append", 'a', TAKES_NOTHING, NULL, ALL,
        .help = "each input row, with its results added"},
    [OPTION_FILTER] = {"filter", 0, TAKES_NOTHING, NULL, CONTACT,
        .help = "only the input rows that are in contact"},
    [OPTION_QUIET] = {"quiet", 'q', TAKES_NOTHING, NULL, CONTACT,
        .help = "no output; exit 0 on any contact, else 1"},

    [OPTION_HELP] = {"help", 'h', TAKES_NOTHING, NULL, ALL,
        .help = "show help", .heading = "Other"},
    [OPTION_VERSION] = {"version", 0, TAKES_NOTHING, NULL, ALL,
        .help = "show the version"},
};
// clang-format on

Options options_defaults(void) {
    return (Options){
        .file = "-",
        .restitution = exact_int(1),
        .box = {exact_int(10), exact_int(10)},
        .dt = surd_of(exact_int(1)),
        .steps = 10,
    };
}
