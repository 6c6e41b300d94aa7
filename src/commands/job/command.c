#include "commands/job/command.h"

InputList command_open_inputs(const Command *command, const Options *options) {
    InputList inputs = command->inputs;
    InputSet settled = options->query.given;
    if (options_have_wall(options)) {
        settled |= INPUT_BIT(INPUT_ENDS);
    }
    if (option_given(options, OPTION_LINE) || option_given(options, OPTION_WALL_ANGLE)) {
        settled |= INPUT_BIT(INPUT_NORMAL);
    }
    if (option_given(options, OPTION_EARTH)) {
        settled |= INPUT_BIT(INPUT_VELOCITY);
    }
    if (option_given(options, OPTION_SWEEP)) {
        inputs.required |= INPUT_BIT(INPUT_VELOCITY);
    }
    return input_list_without(&inputs, settled);
}

bool command_may_mean_two_points(const Command *command, const Options *options) {
    const OptionSet of_output = OPTION_BIT(OPTION_FORMAT) | OPTION_BIT(OPTION_JSON) |
                                OPTION_BIT(OPTION_FIELDS) | OPTION_BIT(OPTION_PRECISION) |
                                OPTION_BIT(OPTION_EXPLAIN) | OPTION_BIT(OPTION_SVG) |
                                OPTION_BIT(OPTION_PLOT) | OPTION_BIT(OPTION_EARTH);
    return command->id == COMMAND_DISTANCE && options->query.given == INPUT_BIT(INPUT_ENDS) &&
           (options->given & ~of_output) == 0 && strcmp(options->file, "-") == 0;
}
