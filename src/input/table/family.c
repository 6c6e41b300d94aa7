#include "input/table/family.h"

const Family families[FAMILY_COUNT] = {
    {INPUT_ENDS, false, {"ax", "ay", "bx", "by"}},
    {INPUT_ENDS, false, {"x1", "y1", "x2", "y2"}},
    {INPUT_POINT, false, {"x", "y"}},
    {INPUT_POINT, false, {"px", "py"}},
    {INPUT_POINT, false, {"cx", "cy"}},
    {INPUT_POINT, false, {"easting", "northing"}},
    {INPUT_POINT, true, {"lon lng long longitude", "lat latitude"}},
    {INPUT_RADIUS, false, {"r radius"}},
    {INPUT_VELOCITY, false, {"vx", "vy"}},
    {INPUT_NORMAL, false, {"nx", "ny"}},
};
