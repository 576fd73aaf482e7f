// Loaded with LD_PRELOAD, it makes the time of day the milliseconds in the file that STOPPED_CLOCK names.
// libfaketime does the same, but leaves files in /dev/shm that make a later process with the same id fail.

#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

int clock_gettime(clockid_t clock, struct timespec *time) {
    if (clock != CLOCK_REALTIME) return syscall(SYS_clock_gettime, clock, time);
    FILE *file = fopen(getenv("STOPPED_CLOCK"), "re");
    long long ms;
    // The home is gone, so its test has ended.
    if (!file || fscanf(file, "%lld", &ms) != 1) _exit(1);
    fclose(file);
    *time = (struct timespec){ms / 1000, ms % 1000 * 1000000};
    return 0;
}
