#include "commands/job/command.h"

InputList command_open_inputs(const Command *command, const Options *options) {
    InputList inputs = command->inputs;
    InputSet settled = options->query.given;
    if (option_given(options, OPTION_WALL)) {
        settled |= INPUT_BIT(INPUT_ENDS);
    }
    if (option_given(options, OPTION_LINE) || option_given(options, OPTION_WALL_ANGLE)) {
        settled |= INPUT_BIT(INPUT_NORMAL);
    }
    if (option_given(options, OPTION_SWEEP)) {
        inputs.required |= INPUT_BIT(INPUT_VELOCITY);
    }
    return input_list_without(&inputs, settled);
}
