// What a text says of its coordinate reference system, and whether that suits the run.
#ifndef CAROM_INPUT_GEOMETRY_CRS_H
#define CAROM_INPUT_GEOMETRY_CRS_H

#include "base/error.h"

// Of two that a text gives, the later in this list counts.
typedef enum { CRS_UNSAID, CRS_DEGREES, CRS_OTHER } Crs;

static inline Crs crs_join(Crs a, Crs b) {
    return a > b ? a : b;
}

// From the number in EWKT's SRID=4326;
Crs crs_of_srid(Text number);

// From the value of GeoJSON's "crs".
Crs crs_of_member(Text value);

// Fails if --earth is given numbers that are not its degrees.
bool crs_check(Crs crs, bool on_earth, Error *error);

// Warns, once a run, of degrees that are taken as flat. `name` is of the input.
void crs_warn(Crs crs, bool on_earth, const char *name);

#endif
