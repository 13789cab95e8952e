#include "draw/pane.h"

bool plot_area_locate(const PlotArea *area, int column, int row, Point *point)
{
    const double across =
        (column + 0.5 - area->columns.least) / (area->columns.most - area->columns.least);
    const double down = (row + 0.5 - area->rows.least) / (area->rows.most - area->rows.least);
    *point = (Point){ area->x.least + across * (area->x.most - area->x.least),
                      area->y.most - down * (area->y.most - area->y.least) };
    return across >= 0 && across <= 1 && down >= 0 && down <= 1;
}
