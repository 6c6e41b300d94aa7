#include "walls.h"

#include "input/wall/geojson.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const Text text = {(const char *)data, size};
    Scratch s = fresh_scratch();
    Wall wall = {0};
    Reading reading = {0};
    Error error;
    geojson_starts(text, false);
    LabelSearch label = {.name = size % 2 == 0 ? "name" : NULL};
    check_and_free_wall(&s, &wall, geojson_read(&s, &wall, text, &label, &reading, &error));
    require(reading.place == NULL ||
            (reading.place >= text.data && reading.place <= text_end(text)));
    return 0;
}
