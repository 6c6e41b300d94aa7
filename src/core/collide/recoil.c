#include "core/collide/recoil.h"

Recoil recoil_share(Scratch *s, const Masses *masses, Vec in, const SurdVec *held,
                    const Surface *surface) {
    if (!masses_recoil(masses)) {
        return (Recoil){*held, surd_vec_of(surface->velocity)};
    }
    const Exact total = exact_add(s, masses->ball, masses->wall);
    const SurdVec change = surd_vec_offset(s, held, vec_negate(in));
    const SurdVec of_ball = surd_vec_scale(s, &change, surd_fraction(masses->wall, total));
    const SurdVec of_wall =
        surd_vec_scale(s, &change, surd_fraction(exact_negate(masses->ball), total));
    return (Recoil){surd_vec_offset(s, &of_ball, in),
                    surd_vec_offset(s, &of_wall, surface->velocity)};
}
