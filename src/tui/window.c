#include "tui/actions.h"

void act_window(Ui *ui, gunichar key G_GNUC_UNUSED, const char *argument G_GNUC_UNUSED)
{
    session_say(ui->session, "TODO");
}
