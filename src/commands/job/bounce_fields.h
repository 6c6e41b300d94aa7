// The fields that reflect and contact share: those that follow from the velocities of the ball and
// the wall before and after a bounce.
#ifndef CAROM_COMMANDS_JOB_BOUNCE_FIELDS_H
#define CAROM_COMMANDS_JOB_BOUNCE_FIELDS_H

#include "commands/job/command.h"

// The getters below take any result that starts with this.
typedef struct {
    WallLocation location; // only for a command that has the fields of one
    const Job *job;
    const ExactVec3 *velocity_in;
    // Returns the ball's velocity afterwards, or NULL if it has none, and sets `wall_velocity`. It
    // is a function so that a bounce is worked out only if some field needs it.
    const SurdVec3 *(*get_velocity)(Scratch *s, void *result);
    SurdVec3 wall_velocity; // afterwards; only with a wall that recoils
} BounceResult;

const SurdVec3 *bounce_get_wall_velocity(Scratch *s, void *result);
Value bounce_get_speed_out(Scratch *s, void *result);
Value bounce_get_heading_out(Scratch *s, void *result);
Value bounce_get_impulse(Scratch *s, void *result);
Value bounce_get_energy_lost(Scratch *s, void *result);
Value bounce_get_wall_speed_out(Scratch *s, void *result);
Value bounce_get_wall_heading_out(Scratch *s, void *result);

// Lines for a command's table of fields, each with these needs besides its own.
// clang-format off
#define MOMENTUM_FIELDS(needs)                                                                     \
    {{"impulse", FIELD_NUMBER, needs, bounce_get_impulse, "the magnitude of the impulse on the ball"}}, \
    {{"energy_lost", FIELD_NUMBER, needs, bounce_get_energy_lost, "the kinetic energy lost"}},     \
    {{"wall_speed_out", FIELD_NUMBER, (needs) | HAS_RECOIL, bounce_get_wall_speed_out,             \
      "the wall's new speed"}},                                                                    \
    {{"wall_heading_out", FIELD_NUMBER, (needs) | HAS_RECOIL | HAS_NO_Z,                           \
      bounce_get_wall_heading_out, "its direction, in degrees from +x"}}
// clang-format on

#endif
