#include "input/table/family.h"

const Family families[FAMILY_COUNT] = {
    {INPUT_ENDS, {"ax", "ay", "bx", "by"}},
    {INPUT_ENDS, {"x1", "y1", "x2", "y2"}},
    {INPUT_POINT, {"x", "y"}},
    {INPUT_POINT, {"px", "py"}},
    {INPUT_POINT, {"cx", "cy"}},
    {INPUT_POINT, {"easting", "northing"}},
    {INPUT_POINT, {LONGITUDES, LATITUDES}},
    {INPUT_RADIUS, {"r radius"}},
    {INPUT_VELOCITY, {"vx", "vy"}},
    {INPUT_NORMAL, {"nx", "ny"}},
    {INPUT_SIZE, {"w width", "h height"}},
};
