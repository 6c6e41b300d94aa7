// The method of images. A ball that bounces off a straight wall on its way to Q sets off as if for
// Q's mirror image in that wall. With the restitution E, the image is 1/E times as far behind the
// wall as Q is in front, and the ball is at Q just when it would have reached the image.
//
// This module proposes the images of Q after a number of bounces. It leaves out those that cannot
// be real, but only the forward run can say that one is.
#ifndef CAROM_CORE_AIM_IMAGES_H
#define CAROM_CORE_AIM_IMAGES_H

#include "core/aim/shot.h"

enum { MAX_AIM_BOUNCES = 1000 };

typedef struct {
    ExactVec offset;       // from P to the image
    bool is_of_vertex;     // rather than of Q, so only its direction matters
    const uint32_t *route; // among walls: the edges that it was mirrored in, in the ball's order
} Image;

typedef struct {
    const AimRequest *request; // with bounces, no gravity, and E above 0

    // It frees the scratch down to the mark, but for what it keeps, and returns false to end the
    // search.
    bool (*propose)(void *context, ScratchMark mark, Image image);
    void *context;
    bool sees_through_walls; // so that hidden images of Q are proposed too, in a short search
} ImageSearch;

// Returns the most bounces that can be searched for in this world, and sets *reason to the end of a
// sentence that says why. The wall need not be finished.
int images_max_bounces(Scratch *s, const World *world, const Wall *wall, const char **reason);

// Returns false if the search was ended, or if it proves to be too long.
bool images_search(Scratch *s, const ImageSearch *search);

#endif
