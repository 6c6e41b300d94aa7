// Operands that are accepted fill whole inputs, and no more numbers than there is room for.
#include "fuzz.h"

#include "commands/commands.h"
#include "input/query/operands.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const Text text = {(const char *)data, size};
    InputList inputs = contact_command.inputs;
    for (int way = 0; way < 4; way++) {
        const bool as_row = way % 2 != 0;
        inputs.is_3d = way >= 2;
        Scratch s = fresh_scratch();
        Operands operands = operands_for(&inputs);
        operands.is_command_line = !as_row;
        Query query = {0};
        Error error;
        operand_row_is_grouped(text, false);
        if ((as_row ? operands_add_row : operands_add_word)(&s, &operands, text, &error) &&
            operands_assign(&operands, &inputs, &query)) {
            const InputList given = input_list_without(&inputs, ~query.given);
            require(input_list_width(&given) == operands.count);
        }
    }
    return 0;
}
