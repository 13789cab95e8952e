#include "draw/pane.h"

#include <math.h>

enum { ALWAYS_LEGIBLE = 15 };

static double rescale(double value, Range from, Range to)
{
    return to.least + (value - from.least) / (from.most - from.least) * (to.most - to.least);
}

Point plot_area_place(const PlotArea *area, Point value)
{
    return (Point){ rescale(value.x, area->x, area->columns),
                    rescale(value.y, (Range){ area->y.most, area->y.least }, area->rows) };
}

Point plot_area_value(const PlotArea *area, Point place)
{
    return (Point){ rescale(place.x, area->columns, area->x),
                    rescale(place.y, area->rows, (Range){ area->y.most, area->y.least }) };
}

bool plot_area_locate(const PlotArea *area, int column, int row, Point *point)
{
    const Point middle = { column + 0.5, row + 0.5 };
    *point = plot_area_value(area, middle);
    return middle.x >= area->columns.least && middle.x <= area->columns.most &&
           middle.y >= area->rows.least && middle.y <= area->rows.most;
}

/* A line across the picture passes through about 1.3 √cells cells, so edges take up to a quarter of
 * the cells. */
InkBudget ink_budget(size_t cells)
{
    return (InkBudget){ 0.2 * sqrt((double)cells), 0 };
}

bool ink_budget_take(InkBudget *budget, double length)
{
    budget->length_left -= length;
    return ++budget->taken <= ALWAYS_LEGIBLE || budget->length_left >= 0;
}
