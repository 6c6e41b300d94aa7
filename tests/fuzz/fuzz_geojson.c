// Reads any bytes as GeoJSON. A wall that loads must be sound, and an error must point into the
// text.
#include "walls.h"

#include "input/wall/geojson.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const Text text = {(const char *)data, size};
    Scratch s = fresh_scratch();
    Wall wall = {0};
    GeometryContext context = {0};
    Error error;
    geojson_starts(text, false);
    Labels labels = {{"name", "id"}, 2, "name,id", .may_be_one_name = true};
    LabelSearch label = {.labels = size % 2 == 0 ? &labels : NULL};
    check_and_free_wall(&s, &wall, geojson_read(&s, &wall, text, &label, &context, &error));
    require(context.error_at == NULL ||
            (context.error_at >= text.data && context.error_at <= text_end(text)));
    return 0;
}
