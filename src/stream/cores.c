#include "stream/cores.h"

#include <sched.h>
#include <unistd.h>

#include "stream/cpu_quota.h"

size_t cores_available(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        count = CPU_COUNT(&allowed);
    }
#endif
    const size_t cores = count > 1 ? (size_t)count : 1;
    const size_t quota = cpu_quota("/proc/self/cgroup", "/sys/fs/cgroup");
    return quota < cores ? quota : cores;
}
