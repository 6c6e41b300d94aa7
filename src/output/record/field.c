#include "output/record/field.h"

NOT_INLINE Value value_by_rounding(Scratch *s, const Surd *number) {
    return value_of_double(surd_to_double_at(s, number));
}

Value value_of_component(Scratch *s, const Field *field, void *result) {
    SurdVec vector;
    if (!field->get_vector(s, result, &vector)) {
        return value_empty();
    }
    return value_of_surd(s, field->offset == 0 ? surd_vec_x(&vector) : surd_vec_y(&vector));
}
