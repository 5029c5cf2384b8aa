// Preloaded into Wine 8. Windows answers IPV6_V6ONLY for an IPv4 socket, and WebRTC's sockets ask it.
// Wine passes the question to Linux, which refuses.
#define _GNU_SOURCE
#include <errno.h>
#include <netinet/in.h>
#include <sys/syscall.h>
#include <unistd.h>

int getsockopt(int socket, int level, int name, void *value, socklen_t *length) {
    long outcome = syscall(SYS_getsockopt, socket, level, name, value, length);
    if (outcome < 0 && errno == EOPNOTSUPP && level == IPPROTO_IPV6 && name == IPV6_V6ONLY) {
        *(int *)value = 1;
        return 0;
    }
    return (int)outcome;
}
