// The names that the numbers of each input go by in a header.
#ifndef CAROM_INPUT_TABLE_FAMILY_H
#define CAROM_INPUT_TABLE_FAMILY_H

#include "input/query/query.h"

enum { FAMILY_COUNT = 11, FAMILY_MOST_WIDTH = 4 };

#define LONGITUDES "lon lng long longitude"
#define LATITUDES "lat latitude"
#define GEOMETRY_NAMES "geometry geom the_geom wkt"

// One way of naming all the numbers of an input. Each string lists the spellings of one.
typedef struct {
    Input input;
    const char *spellings[FAMILY_MOST_WIDTH];
} Family;

extern const Family families[FAMILY_COUNT];

#endif
