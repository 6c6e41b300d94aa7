#include "output/record/field.h"

#include "core/number/form.h"

NOT_INLINE Value value_by_rounding(Scratch *s, const Surd *number) {
    return value_of_double(surd_to_double_at(s, number));
}

NOT_INLINE Value value_in_form(Scratch *s, const Surd *number) {
    const Text form = surd_form(s, *number, NOTATION_CODE);
    return form.length > 0
               ? (Value){.kind = VALUE_FORM, .letters = form.data, .length = (uint32_t)form.length}
               : value_by_rounding(s, number);
}

Value value_of_angle(Scratch *s, Angle angle) {
    return angle.is_exact && !isnan(angle.degrees)
               ? value_of_surd(s, surd_of(exact_int((int64_t)angle.degrees)))
               : value_of_double(angle.degrees);
}

Value value_of_component(Scratch *s, const Field *field, void *result) {
    const SurdVec *vector = field->get_vector(s, result);
    return vector != NULL
               ? value_of_surd(s, field->offset == 0 ? surd_vec_x(vector) : surd_vec_y(vector))
               : value_empty();
}
