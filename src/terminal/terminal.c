// Signals are blocked except while waiting, so none can arrive in the middle of a frame.
#include "terminal/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/select.h>
#include <unistd.h>

#include "base/console.h"

static const int watched[WATCHED_SIGNALS] = {SIGINT,  SIGTERM, SIGHUP,  SIGQUIT,
                                             SIGTSTP, SIGCONT, SIGWINCH};

static volatile sig_atomic_t arrived[WATCHED_SIGNALS];

static void note_signal(int number) {
    for (size_t i = 0; i < WATCHED_SIGNALS; i++) {
        arrived[i] |= watched[i] == number;
    }
}

// A terminal that cannot be written to is found out by the next frame.
static void send(const char *codes) {
    Error ignored;
    console_write(text_of(codes), &ignored);
}

static void set_modes(const Terminal *terminal) {
    struct termios modes = terminal->old_modes;
    modes.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    modes.c_cc[VMIN] = 1;
    modes.c_cc[VTIME] = 0;
    tcsetattr(terminal->keys, TCSADRAIN, &modes);
}

static void take_over(Terminal *terminal) {
    const struct sigaction action = {.sa_handler = note_signal};
    sigset_t blocked;
    // In the background this stops the program, which until then can still be killed.
    tcdrain(terminal->keys);
    sigemptyset(&blocked);
    for (size_t i = 0; i < WATCHED_SIGNALS; i++) {
        sigaddset(&blocked, watched[i]);
    }
    pthread_sigmask(SIG_BLOCK, &blocked, &terminal->old_mask);
    for (size_t i = 0; i < WATCHED_SIGNALS; i++) {
        sigaction(watched[i], NULL, &terminal->old_actions[i]);
        if (terminal->old_actions[i].sa_handler != SIG_IGN) {
            sigaction(watched[i], &action, NULL);
        }
    }
    tcgetattr(terminal->keys, &terminal->old_modes);
    set_modes(terminal);
    send("\033[?1049h\033[?25l\033[?7l"); // the other screen, no cursor, no wrapping
    send(terminal->uses_mouse ? "\033[?1002h\033[?1006h" : "");
}

static void give_back(const Terminal *terminal) {
    send(terminal->uses_mouse ? "\033[?1006l\033[?1002l" : "");
    send("\033[?7h\033[?25h\033[?1049l");
    // Mouse reports that are still unread would land in the shell.
    tcsetattr(terminal->keys, TCSAFLUSH, &terminal->old_modes);
    for (size_t i = 0; i < WATCHED_SIGNALS; i++) {
        sigaction(watched[i], &terminal->old_actions[i], NULL);
    }
    pthread_sigmask(SIG_SETMASK, &terminal->old_mask, NULL);
}

static void obey_signals(Terminal *terminal) {
    for (size_t i = 0; i < WATCHED_SIGNALS; i++) {
        const int number = arrived[i] ? watched[i] : 0;
        arrived[i] = 0;
        if (number == SIGCONT) { // after SIGSTOP, when a shell may have changed the modes
            set_modes(terminal);
        } else if (number != 0 && number != SIGWINCH) {
            give_back(terminal);
            raise(number);
            take_over(terminal);
        }
    }
}

bool terminal_open(Terminal *terminal, bool uses_mouse, Error *error) {
    terminal->uses_mouse = uses_mouse;
    terminal->keys = isatty(STDIN_FILENO) ? STDIN_FILENO : open("/dev/tty", O_RDWR);
    if (terminal->keys < 0) {
        return error_set(error, "cannot read keys from the terminal: %s; use --plot instead",
                         strerror(errno));
    }
    take_over(terminal);
    return true;
}

Wake terminal_wait(Terminal *terminal, const struct timespec *timeout) {
    fd_set readable;
    FD_ZERO(&readable);
    FD_SET(terminal->keys, &readable);
    const int ready =
        pselect(terminal->keys + 1, &readable, NULL, NULL, timeout, &terminal->old_mask);
    if (ready < 0 && errno != EINTR) {
        return WAKE_CLOSED;
    }
    obey_signals(terminal);
    return ready > 0 ? WAKE_KEYS : WAKE_IDLE;
}

void terminal_close(Terminal *terminal) {
    give_back(terminal);
    if (terminal->keys != STDIN_FILENO) {
        close(terminal->keys);
    }
}
