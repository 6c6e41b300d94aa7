#include "core/collide/manifold.h"

#include <stdlib.h>

#include "core/collide/junction.h"
#include "core/index/broad_phase.h"
#include "core/query/solid.h"

// Ends the life of all that was made since the last place.
static void add_place(Scratch *s, Manifold *manifold, Place place) {
    if (scratch_extend_list(s, manifold->places, manifold->count)) {
        manifold->places[manifold->count++] = place;
    }
}

static int compare_places(const void *first, const void *second) {
    const Place *a = first;
    const Place *b = second;
    return a->edge != b->edge         ? (a->edge > b->edge) - (a->edge < b->edge)
           : a->feature != b->feature ? (int)a->feature - (int)b->feature
                                      : a->side - b->side;
}

static void finish(Scratch *s, Manifold *manifold) {
    scratch_rewind_to_list(s, manifold->places, manifold->count);
    if (manifold->count > 1) {
        qsort(manifold->places, manifold->count, sizeof(Place), compare_places);
    }
}

// Those of the edges through the centre, or else those of the rest. True if the former have any.
static bool add_places_in_reach(Scratch *s, Manifold *manifold, const Approach *approach,
                                bool through_centre) {
    BroadPhase search;
    broad_phase_around(s, &search, manifold->shape, &manifold->centre, approach->radius);
    bool is_on_wall = false;
    for (uint32_t index; (index = broad_phase_next(&search)) != NO_EDGE;) {
        Place places[FEATURES];
        bool is_on = false;
        const size_t count = edge_places_find(s, manifold->shape, index, &manifold->centre,
                                              approach, places, &is_on);
        for (size_t i = 0; i < count && is_on == through_centre; i++) {
            add_place(s, manifold, places[i]);
        }
        is_on_wall |= is_on && count > 0;
        scratch_rewind_to_list(s, manifold->places, manifold->count);
    }
    return is_on_wall;
}

// False if the junction lets the centre pass.
static bool add_junction(Scratch *s, Manifold *manifold, Approach *approach) {
    Place places[JUNCTION_MOST_PLACES];
    const size_t count = junction_find(s, manifold->shape, &manifold->centre, approach, places);
    for (size_t i = 0; i < count; i++) {
        if (!approach->one_sided ||
            !solid_buries(s, manifold->shape, places[i].edge, &manifold->centre)) {
            add_place(s, manifold, places[i]);
        }
    }
    return count > 0;
}

Manifold manifold_find(Scratch *s, const Shape *shape, const SurdVec *centre, Approach *approach) {
    assert(exact_sign(approach->radius) >= 0 && !vec_is_zero(approach->velocity));
    Manifold manifold = {shape, *centre, approach->velocity, scratch_list(s), 0};
    if (exact_is_zero(approach->radius)) {
        add_junction(s, &manifold, approach);
    } else if (add_places_in_reach(s, &manifold, approach, false) &&
               !add_junction(s, &manifold, approach)) {
        // A point slips past a joint that a ball with any width is sunk into.
        add_places_in_reach(s, &manifold, approach, true);
    }
    finish(s, &manifold);
    return manifold;
}

Manifold manifold_of(Scratch *s, const Shape *shape, const SurdVec *centre, Vec velocity,
                     Place place) {
    Manifold manifold = {shape, *centre, velocity, scratch_list(s), 0};
    add_place(s, &manifold, place);
    return manifold;
}

int manifold_lean(Scratch *s, const Manifold *manifold, uint32_t index, const SurdVec *velocity) {
    const ScratchMark mark = scratch_mark(s);
    const SurdVec normal = manifold_normal(s, manifold, index);
    const int lean = surd_sign(s, surd_vec_dot(s, velocity, &normal));
    scratch_rewind(s, mark);
    return lean;
}

uint32_t manifold_first_met(Scratch *s, const Manifold *manifold, const SurdVec *velocity) {
    for (uint32_t i = 0; i < manifold->count; i++) {
        if (manifold_lean(s, manifold, i, velocity) < 0) {
            return i;
        }
    }
    return NO_PLACE;
}

uint32_t manifold_first_stop(Scratch *s, const Manifold *manifold) {
    const SurdVec velocity = surd_vec_of(manifold->velocity);
    uint32_t first = manifold_first_met(s, manifold, &velocity);
    const ScratchMark mark = scratch_mark(s);
    for (uint32_t i = 0; i < manifold->count && first == NO_PLACE; i++) {
        first = place_stops(s, manifold->shape, manifold->places[i], &manifold->centre,
                            manifold->velocity)
                    ? i
                    : NO_PLACE;
        scratch_rewind(s, mark);
    }
    return first;
}

int manifold_side_of_leaving(Scratch *s, const Manifold *manifold, const SurdVec *velocity) {
    for (uint32_t i = 0; i < manifold->count; i++) {
        if (manifold_lean(s, manifold, i, velocity) == 0) {
            const SurdVec normal = manifold_normal(s, manifold, i);
            return surd_vec_turn(s, velocity, &normal);
        }
    }
    return 0;
}
