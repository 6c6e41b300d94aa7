// The share of processor time that Linux's control groups allow, as in a container.
#ifndef CAROM_STREAM_CPU_QUOTA_H
#define CAROM_STREAM_CPU_QUOTA_H

#include <stddef.h>

// In whole processors, rounded up, or SIZE_MAX if there is no limit. `membership` is the file that
// lists the groups of the process, and `mount` is the folder of their tree; neither need exist.
size_t cpu_quota(const char *membership, const char *mount);

#endif
