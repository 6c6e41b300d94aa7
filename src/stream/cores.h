// How many threads are worth starting.
#ifndef CAROM_STREAM_CORES_H
#define CAROM_STREAM_CORES_H

#include <stddef.h>

// How many processors this process may run on, within any quota; at least one.
size_t cores_available(void);

// As many of the cores as a control group's file allows: "TIME PERIOD", where TIME may be "max".
size_t cores_in_quota(const char *path, size_t cores);

#endif
