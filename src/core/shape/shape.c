#include "core/shape/shape.h"

const Wall lone_edge_wall = {
    .vertices = (Vertex[2]){{.number = 1}},
    .vertex_count = 2,
    .parts = &(Part){.count = 2, .kind = PART_PATH},
    .part_count = 1,
};
