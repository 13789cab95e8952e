#include "tui/views.h"

#include "state/selection.h"

bool view_is_replaced(const Ui *ui, View view)
{
    const Session *session = ui->session;
    return session->shown && session->has_edge &&
           figure_shown(view, &(Settings){ .analysis = session->shown->analysis->settings,
                                           .view = session->shown->view }) != figure_of_view(view);
}

void view_move_selection(Ui *ui, gunichar key)
{
    Session *session = ui->session;
    const long movement = ui_movement(key, (long)session->visible_rows);
    if (key == KEY_PAGE_DOWN || key == KEY_PAGE_UP)
        session->first_row = (size_t)MAX((long)session->first_row + movement, 0);
    selection_move(session, movement);
}

bool view_has_demo(const Session *session)
{
    return session->wanted.analysis.demo != NULL;
}

const ViewKind *const views[VIEW_COUNT] = {
    [VIEW_EDGES] = &edges_view,     [VIEW_PAIR] = &pair_view,
    [VIEW_PATH] = &path_view,       [VIEW_DATA] = &data_view,
    [VIEW_SHUFFLE] = &shuffle_view, [VIEW_MATRIX] = &matrix_view,
    [VIEW_GRAPH] = &graph_view,     [VIEW_NODES] = &nodes_view,
    [VIEW_COMPARE] = &compare_view, [VIEW_DEFINITIONS] = &definitions_view,
    [VIEW_DRIVERS] = &drivers_view, [VIEW_INFLUENCE] = &influence_view,
    [VIEW_MEANS] = &means_view,     [VIEW_STEPS] = &steps_view,
    [VIEW_DEMO] = &demo_view,       [VIEW_LAB] = &lab_view,
};
