// Whatever the bytes, the rows and messages do not depend on how reads were split.
#include "fuzz.h"

#include "../support/transcript.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const selections[] = {NULL,    NULL, "2,3", "a,b",
                                             "shape", "1",  NULL,  "p=2,r=1"};
    if (size == 0) {
        return 0;
    }
    // The first byte chooses the options, and the rest is the input.
    const InputSet fixed = (data[0] & 0x1C) != 0 ? INPUT_BIT(INPUT_ENDS) : 0;
    ColumnRequest request = {.inputs = input_list_without(&contact_command.inputs, fixed),
                             .option = "--columns",
                             .mark = (data[0] & 0x60) == 0 ? MARK_COMMA : MARK_DETECT,
                             .echoes_rows = true};
    request.inputs.is_3d = (data[0] & 0x60) == 0x60;
    const char *list = selections[(data[0] & 3) + 4 * (data[0] >> 7)];
    Error error;
    if (list != NULL && !column_request_parse(&request, text_of(list), &error)) {
        return 0;
    }
    const Text input = {(const char *)data + 1, size - 1};
    Scratch s = fresh_scratch();
    Buffer whole = {0};
    Buffer split = {0};
    transcribe(&s, input, &request, size, true, &whole);
    transcribe(&s, input, &request, 1, true, &split);
    require(text_equal(buffer_text(&whole), buffer_text(&split)));
    buffer_free(&whole);
    buffer_free(&split);
    return 0;
}
