#include "render/figure/arrows.h"

enum { FIRST_WAYMARK = 14, WAYMARK_SPACING = 45 }; // dots

Waymarks waymarks_start(const View *view, const Figure *figure, const Item *route) {
    return (Waymarks){view, figure, route, 1, FIRST_WAYMARK};
}

// Each stroke gets at most one, at its middle, so none sits on a corner.
bool waymarks_next(Waymarks *marks) {
    const Point *points = &marks->figure->points[marks->item->first];
    while (marks->next < marks->item->count) {
        const size_t i = marks->next++;
        const double bend = marks->figure->bends[marks->item->first + i];
        Point from = view_place(marks->view,
                                point_on_arc(points[i - 1], points[i], bend, bend != 0 ? 0.45 : 0));
        Point to = view_place(marks->view,
                              point_on_arc(points[i - 1], points[i], bend, bend != 0 ? 0.55 : 1));
        if (view_clip(marks->view, &from, &to)) {
            marks->to_come -= hypot(to.x - from.x, to.y - from.y) * (bend != 0 ? 10 : 1);
        }
        if (marks->to_come < 0) {
            marks->to_come = WAYMARK_SPACING;
            marks->from = from;
            marks->at = point_between(from, to, 0.5);
            return true;
        }
    }
    return false;
}

void arrow_barbs(Point from, Point tip, double length, Point barbs[2]) {
    const double heading = atan2(tip.y - from.y, tip.x - from.x);
    for (int i = 0; i < 2; i++) {
        const double angle = heading + (i == 0 ? 0.42 : -0.42);
        barbs[i] = point_along(tip, (Point){cos(angle), sin(angle)}, -length);
    }
}
