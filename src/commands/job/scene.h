// What several commands make of their inputs: the shape, the circle and the surface.
#ifndef CAROM_COMMANDS_JOB_SCENE_H
#define CAROM_COMMANDS_JOB_SCENE_H

#include "commands/job/command.h"

Extent scene_extent(const Options *options);

// Sets the job's shape, unless that has to wait for each row.
bool scene_prepare_shape(Scratch *s, Job *job, Error *error);

// The job's shape, or one made in *own from the query's A and B. NULL if they make none.
const Shape *scene_shape(Scratch *s, const Job *job, const Query *query, Shape *own, Error *error);

bool scene_circle(Scratch *s, const Query *query, Circle *circle, Error *error);
Surface scene_surface(const Options *options);

// The fields that say where on a wall something happened. Empty for NO_EDGE.
Value scene_part(const Wall *wall, uint32_t index);
Value scene_segment(const Wall *wall, uint32_t index);
Value scene_label(const Wall *wall, uint32_t index);

#endif
