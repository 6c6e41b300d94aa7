#include "output/record/field.h"

NOT_INLINE Value value_by_rounding(Scratch *s, const Surd *number) {
    return value_of_double(surd_to_double_at(s, number));
}
