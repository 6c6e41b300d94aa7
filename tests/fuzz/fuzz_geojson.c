#include "walls.h"

#include "input/wall/geojson.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const Text text = {(const char *)data, size};
    Scratch s = fresh_scratch();
    Wall wall = {0};
    const char *place = NULL;
    Error error;
    geojson_starts(text, false);
    LabelSearch label = {.name = size % 2 == 0 ? "name" : NULL};
    check_and_free_wall(&s, &wall, geojson_read(&s, &wall, text, &label, &place, &error));
    require(place == NULL || (place >= text.data && place <= text_end(text)));
    return 0;
}
