// One endless line, made ready to measure very many points. It gives the same double as
// nearest_signed_distance, from machine integers, or leaves the point to that.
#ifndef CAROM_CORE_QUERY_PREPARED_LINE_H
#define CAROM_CORE_QUERY_PREPARED_LINE_H

#include "core/number/factor.h"
#include "core/shape/edge.h"

// The line for points that are written with a certain number of decimals.
typedef struct {
    int64_t ax, ay;
    Factor factor; // from ab × ap to the distance; without bits if A does not fit this scale
} GaugeScale;

// All zeros is a gauge that measures nothing.
typedef struct {
    int64_t abx, aby;
    int coarsest; // the exponent of the first scale; each next one has a decimal more
    GaugeScale scales[LIMB_DIGITS];
} Gauge;

void gauge_prepare(Scratch *s, const Segment *line, Gauge *gauge);

// Positive on the left. False for long numbers, and for a close call in rounding.
bool gauge_measure(const Gauge *gauge, const Vec *p, double *signed_distance);

#endif
