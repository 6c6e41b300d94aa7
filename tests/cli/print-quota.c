// Prints the CPU quota that carom would find in a made-up tree of control groups.
// Usage: print-quota MEMBERSHIP MOUNT
#include <stdint.h>
#include <stdio.h>

#include "stream/cpu_quota.h"

int main(int argc, char **argv) {
    if (argc != 3) {
        return 2;
    }
    const size_t quota = cpu_quota(argv[1], argv[2]);
    return (quota == SIZE_MAX ? puts("none") : printf("%zu\n", quota)) < 0;
}
