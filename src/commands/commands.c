#include "commands/commands.h"

const Command *const commands[COMMAND_COUNT] = {
    [COMMAND_DISTANCE] = &distance_command, [COMMAND_CONTACT] = &contact_command,
    [COMMAND_REFLECT] = &reflect_command,   [COMMAND_BOUNCE_BOX] = &bounce_box_command,
    [COMMAND_EXPLORE] = &explore_command,
};
