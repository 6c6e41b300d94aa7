#include "walls.h"

#include "input/wall/wkt.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const Text text = {(const char *)data, size};
    Scratch s = fresh_scratch();
    Wall wall = {0};
    Reading reading = {.place = text.data};
    Error error;
    wkt_starts(text);
    check_and_free_wall(&s, &wall, wkt_read(&s, &wall, text, &reading, &error));
    require(reading.place >= text.data && reading.place <= text_end(text));
    return 0;
}
