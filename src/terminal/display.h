// What standard output can show, going by the terminal and the environment.
#ifndef CAROM_TERMINAL_DISPLAY_H
#define CAROM_TERMINAL_DISPLAY_H

#include "render/figure/plot.h"

Display display_detect(void);

// Whether it is a terminal that can move its cursor.
bool display_is_interactive(void);

#endif
