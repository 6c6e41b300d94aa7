#include "stream/cores.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

size_t cores_in_quota(const char *path, size_t cores) {
    char line[64] = "";
    FILE *file = fopen(path, "r");
    if (file != NULL) {
        line[fread(line, 1, sizeof line - 1, file)] = '\0';
        fclose(file);
    }
    char *rest = NULL;
    const long time = strtol(line, &rest, 10);
    const long period = strtol(rest, NULL, 10);
    const size_t quota = time > 0 && period > 0 ? (size_t)((time - 1) / period + 1) : cores;
    return quota < cores ? quota : cores;
}

size_t cores_available(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        count = CPU_COUNT(&allowed);
    }
#endif
    return cores_in_quota("/sys/fs/cgroup/cpu.max", count > 1 ? (size_t)count : 1);
}
