// What several commands make of their inputs: the shape, the circle and the surface.
#ifndef CAROM_COMMANDS_JOB_SCENE_H
#define CAROM_COMMANDS_JOB_SCENE_H

#include "commands/job/command.h"

Extent scene_extent(const Options *options);

// Fails, because A and B are both at this point.
bool scene_refuse_point_as_line(Scratch *s, const Job *job, Vec at, Error *error);

// Sets the job's shape, unless that has to wait for each row.
bool scene_prepare_shape(Scratch *s, Job *job, Error *error);

// The job's shape, or one made in *own from the query's A and B. NULL if they make none.
const Shape *scene_shape(Scratch *s, const Job *job, const Query *query, Shape *own, Error *error);

bool scene_circle(Scratch *s, const Query *query, Circle *circle, Error *error);
Surface scene_surface(const Options *options);
Masses scene_masses(const Options *options);

typedef struct {
    const Wall *wall;
    uint32_t edge; // or NO_EDGE, which leaves the fields empty
} WallEdge;

// The getters of the fields that say where on a wall something happened. The result starts with a
// WallEdge.
Value scene_part(Scratch *s, void *result);
Value scene_segment(Scratch *s, void *result);
Value scene_label(Scratch *s, void *result);

#endif
