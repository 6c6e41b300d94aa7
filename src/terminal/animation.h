// Plays the paths of balls on the terminal.
#ifndef CAROM_TERMINAL_ANIMATION_H
#define CAROM_TERMINAL_ANIMATION_H

#include "render/draw/trajectory_log.h"

// The backdrop is a figure of the walls.
bool animation_play(const TrajectoryLog *paths, Figure *backdrop, Error *error);

#endif
